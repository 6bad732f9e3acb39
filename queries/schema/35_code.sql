FACTS class_base OF revision (
  class_id REFERENCES class NOT NULL, written TEXT, base_id REFERENCES class,
);

-- Places in C-family files that the rules about dead code, casts, globals and settings look at.
FACTS code_mark OF blob VIEW code_marks (
  path = file.path, -- The file.
  line INTEGER NOT NULL, -- Where the place starts.
  kind TEXT NOT NULL, -- conditionals, disabled-code, commented-code, todo, downcast, launch-setting or mutable-global.
  symbol TEXT, -- The symbol that it lies in, names or precedes. NULL for conditionals outside any.
  detail TEXT, -- An excerpt; a cast's target; a global's first writer. NULL for a setting with no magic number.
  amount INTEGER NOT NULL, -- The symbol's #if blocks, the lines of dead code, or a global's writers. Else 1.
  file_id = file.seq, -- Joins `files`.
);

-- The definitions of classes, structs and unions, measured across the tree.
FACTS class OF revision VIEW classes (
  path = file_id.path, -- The file.
  line INTEGER NOT NULL, -- The line of its name.
  name TEXT AS qualified_name, -- With its namespaces and outer classes.
  methods INTEGER NOT NULL, -- Its methods' distinct names, without constructors and the destructor.
  fields INTEGER NOT NULL, -- Its data members that are not static.
  complexity INTEGER NOT NULL, -- The sum over its methods, wherever they are defined.
  depth INTEGER NOT NULL, -- The longest chain of bases within the tree; 0 if it has none there.
  subclasses INTEGER NOT NULL, -- The classes in source files that derive from it directly.
  is_abstract INTEGER NOT NULL, -- Whether it declares a pure virtual method.
  is_polymorphic INTEGER NOT NULL, -- Whether it declares or inherits a virtual method.
  destructor TEXT, -- virtual, public or guarded (protected, or behind a Release method); NULL if a base or macro hides it.
  class_id = class.seq, -- A key within the revision.
  file_id REFERENCES file NOT NULL, -- Joins `files`.
);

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
FACTS class_twin OF revision VIEW class_namesakes (
  class_id REFERENCES class NOT NULL, -- The one whose qualified name sorts later, in `classes`.
  twin_id REFERENCES class NOT NULL, -- The other.
  shared INTEGER NOT NULL, -- The members' names that both have, overrides aside.
  members INTEGER NOT NULL, -- The members' names of the larger.
  examples TEXT, -- A few of the shared names.
);

-- Switches and if-else chains in source files that choose work by device or type.
FACTS dispatch OF revision VIEW dispatches (
  path = file_id.path, -- The file.
  line INTEGER NOT NULL, -- The line of the `switch` or first `if`.
  symbol TEXT, -- The function.
  form TEXT, -- switch or if-else chain.
  axis TEXT, -- device, data type or type code.
  arms INTEGER NOT NULL, -- How many devices or types it tells apart.
  cases TEXT, -- Which.
  spread INTEGER NOT NULL, -- The files that branch on the same cases, this one included.
  is_central INTEGER NOT NULL, -- Whether choosing is the function's job, by its name or by its twin for each device.
  file_id REFERENCES file NOT NULL, -- Joins `files`.
);

-- Classes in source headers that hand out one mutable instance of themselves.
FACTS singleton OF revision VIEW singletons (
  path = file_id.path, -- The header.
  line INTEGER NOT NULL, -- The line of the class's name.
  name TEXT AS qualified_name, -- The class.
  accessor TEXT, -- The static method that gives the instance.
  users INTEGER NOT NULL, -- The other source files that see the header and call the accessor, not a namesake's.
  is_registry INTEGER NOT NULL, -- Whether its name says that it is a registry or factory.
  file_id REFERENCES file NOT NULL, -- Joins `files`.
);

-- Source files and symbols that an attribute, a macro, a warning or a comment calls deprecated.
FACTS deprecation OF revision VIEW deprecations (
  path = file_id.path, -- The file.
  line INTEGER NOT NULL, -- The symbol's line, or that of a file's notice.
  symbol TEXT, -- The qualified name, or the file's name.
  kind TEXT, -- file, or a kind of `symbols`.
  note TEXT, -- What the notice says.
  names_replacement INTEGER NOT NULL, -- Whether it, or a message in the function's body, says what to do instead.
  deprecation_id = deprecation.seq, -- A key within the revision.
  file_id REFERENCES file NOT NULL, -- Joins `files`.
);

-- Source files that include a deprecated header, or use a deprecated name that has one meaning.
FACTS deprecated_use OF revision VIEW deprecated_uses (
  path = file_id.path, -- The file.
  line INTEGER NOT NULL, -- Its first use.
  symbol TEXT, -- The function or class around that use.
  uses INTEGER NOT NULL, -- How many uses it has.
  deprecation_id REFERENCES deprecation NOT NULL, -- Joins `deprecations`.
  file_id REFERENCES file NOT NULL, -- Joins `files`.
);

-- Internal functions that nothing names, and private headers that nothing includes or names.
FACTS unused OF revision VIEW unused_code (
  path = file_id.path, -- The file.
  line INTEGER NOT NULL, -- The line of the symbol.
  symbol TEXT, -- The function, or the first that the header defines.
  kind TEXT, -- function or header.
  file_id REFERENCES file NOT NULL, -- Joins `files`.
);
