CREATE TABLE IF NOT EXISTS code_mark (
  blob_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  kind TEXT NOT NULL, line INTEGER NOT NULL, symbol TEXT, detail TEXT, amount INTEGER NOT NULL,
  PRIMARY KEY (blob_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS class (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file_id INTEGER NOT NULL, line INTEGER NOT NULL, name TEXT, methods INTEGER NOT NULL,
  fields INTEGER NOT NULL, complexity INTEGER NOT NULL, depth INTEGER NOT NULL,
  subclasses INTEGER NOT NULL, is_abstract INTEGER NOT NULL, is_polymorphic INTEGER NOT NULL,
  destructor TEXT,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS class_base (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  class_id INTEGER NOT NULL, written TEXT, base_id INTEGER,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS class_twin (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  class_id INTEGER NOT NULL, twin_id INTEGER NOT NULL, shared INTEGER NOT NULL,
  members INTEGER NOT NULL, examples TEXT,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS dispatch (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file_id INTEGER NOT NULL, line INTEGER NOT NULL, symbol TEXT, form TEXT, axis TEXT,
  arms INTEGER NOT NULL, cases TEXT, spread INTEGER NOT NULL, is_central INTEGER NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS singleton (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file_id INTEGER NOT NULL, line INTEGER NOT NULL, name TEXT, accessor TEXT, users INTEGER NOT NULL,
  is_registry INTEGER NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS deprecation (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file_id INTEGER NOT NULL, line INTEGER NOT NULL, symbol TEXT, kind TEXT, note TEXT,
  names_replacement INTEGER NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS deprecated_use (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  deprecation_id INTEGER NOT NULL, file_id INTEGER NOT NULL, line INTEGER NOT NULL, symbol TEXT,
  uses INTEGER NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS unused (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file_id INTEGER NOT NULL, line INTEGER NOT NULL, symbol TEXT, kind TEXT,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

-- Places in C-family files that the rules about dead code, casts, globals and settings look at.
CREATE VIEW code_marks AS SELECT
  f.path, -- The file.
  m.line, -- Where the place starts.
  m.kind, -- conditionals, disabled-code, commented-code, todo, downcast, launch-setting or mutable-global.
  m.symbol, -- The symbol that it lies in, names or precedes. NULL for conditionals outside any.
  m.detail, -- An excerpt; a cast's target; a global's first writer. NULL for a setting with no magic number.
  m.amount, -- The symbol's #if blocks, the lines of dead code, or a global's writers. Else 1.
  f.file_id -- Joins `files`.
FROM files f JOIN code_mark m USING (blob_id);

-- The definitions of classes, structs and unions, measured across the tree.
CREATE VIEW classes AS SELECT
  f.path, -- The file.
  c.line, -- The line of its name.
  c.name AS qualified_name, -- With its namespaces and outer classes.
  c.methods, -- Its methods' distinct names, without constructors and the destructor.
  c.fields, -- Its data members that are not static.
  c.complexity, -- The sum over its methods, wherever they are defined.
  c.depth, -- The longest chain of bases within the tree; 0 if it has none there.
  c.subclasses, -- The classes in source files that derive from it directly.
  c.is_abstract, -- Whether it declares a pure virtual method.
  c.is_polymorphic, -- Whether it declares or inherits a virtual method.
  c.destructor, -- virtual, public or guarded (protected, or behind a Release method); NULL if a base or macro hides it.
  c.seq AS class_id, -- A key within the revision.
  c.file_id -- Joins `files`.
FROM class c JOIN file f ON f.revision_id = c.revision_id AND f.seq = c.file_id
WHERE c.revision_id = (SELECT id FROM shown_revision);

-- Each base of each class, resolved by scope and includes.
CREATE VIEW inheritance AS SELECT
  f.path, -- The derived class's file.
  c.line, -- The line of its name.
  c.name AS derived, -- Its qualified name.
  i.written, -- The base as written, without template arguments.
  b.name AS base, -- The base's qualified name; NULL if it is outside the tree, an alias or ambiguous.
  i.class_id, -- The derived class in `classes`.
  i.base_id, -- The base in `classes`, or NULL.
  c.file_id -- Joins `files`.
FROM class_base i
JOIN class c ON c.revision_id = i.revision_id AND c.seq = i.class_id
LEFT JOIN class b ON b.revision_id = i.revision_id AND b.seq = i.base_id
JOIN file f ON f.revision_id = i.revision_id AND f.seq = c.file_id
WHERE i.revision_id = (SELECT id FROM shown_revision);

-- Pairs of classes with one name in source headers, other than alternatives by device or system.
CREATE VIEW class_namesakes AS SELECT
  class_id, -- The one whose qualified name sorts later, in `classes`.
  twin_id, -- The other.
  shared, -- The members' names that both have, overrides aside.
  members, -- The members' names of the larger.
  examples -- A few of the shared names.
FROM class_twin WHERE revision_id = (SELECT id FROM shown_revision);

-- Switches and if-else chains in source files that choose work by device or type.
CREATE VIEW dispatches AS SELECT
  f.path, -- The file.
  d.line, -- The line of the `switch` or first `if`.
  d.symbol, -- The function.
  d.form, -- switch or if-else chain.
  d.axis, -- device, data type or type code.
  d.arms, -- How many devices or types it tells apart.
  d.cases, -- Which.
  d.spread, -- The files that branch on the same cases, this one included.
  d.is_central, -- Whether choosing is the function's job, by its name or by its twin for each device.
  d.file_id -- Joins `files`.
FROM dispatch d JOIN file f ON f.revision_id = d.revision_id AND f.seq = d.file_id
WHERE d.revision_id = (SELECT id FROM shown_revision);

-- Classes in source headers that hand out one mutable instance of themselves.
CREATE VIEW singletons AS SELECT
  f.path, -- The header.
  s.line, -- The line of the class's name.
  s.name AS qualified_name, -- The class.
  s.accessor, -- The static method that gives the instance.
  s.users, -- The other source files that see the header and call the accessor, not a namesake's.
  s.is_registry, -- Whether its name says that it is a registry or factory.
  s.file_id -- Joins `files`.
FROM singleton s JOIN file f ON f.revision_id = s.revision_id AND f.seq = s.file_id
WHERE s.revision_id = (SELECT id FROM shown_revision);

-- Source files and symbols that an attribute, a macro, a warning or a comment calls deprecated.
CREATE VIEW deprecations AS SELECT
  f.path, -- The file.
  d.line, -- The symbol's line, or that of a file's notice.
  d.symbol, -- The qualified name, or the file's name.
  d.kind, -- file, or a kind of `symbols`.
  d.note, -- What the notice says.
  d.names_replacement, -- Whether it, or a message in the function's body, says what to do instead.
  d.seq AS deprecation_id, -- A key within the revision.
  d.file_id -- Joins `files`.
FROM deprecation d JOIN file f ON f.revision_id = d.revision_id AND f.seq = d.file_id
WHERE d.revision_id = (SELECT id FROM shown_revision);

-- Source files that include a deprecated header, or use a deprecated name that has one meaning.
CREATE VIEW deprecated_uses AS SELECT
  f.path, -- The file.
  u.line, -- Its first use.
  u.symbol, -- The function or class around that use.
  u.uses, -- How many uses it has.
  u.deprecation_id, -- Joins `deprecations`.
  u.file_id -- Joins `files`.
FROM deprecated_use u JOIN file f ON f.revision_id = u.revision_id AND f.seq = u.file_id
WHERE u.revision_id = (SELECT id FROM shown_revision);

-- Internal functions that nothing names, and private headers that nothing includes or names.
CREATE VIEW unused_code AS SELECT
  f.path, -- The file.
  u.line, -- The line of the symbol.
  u.symbol, -- The function, or the first that the header defines.
  u.kind, -- function or header.
  u.file_id -- Joins `files`.
FROM unused u JOIN file f ON f.revision_id = u.revision_id AND f.seq = u.file_id
WHERE u.revision_id = (SELECT id FROM shown_revision);
