CREATE TABLE IF NOT EXISTS compilation_unit (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL, file INTEGER NOT NULL, reason TEXT,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS override (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file INTEGER NOT NULL, line INTEGER NOT NULL, method TEXT NOT NULL, overridden TEXT NOT NULL,
  overridden_file INTEGER, overridden_line INTEGER,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS symbol_reference (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file INTEGER NOT NULL, line INTEGER NOT NULL, user TEXT, target TEXT NOT NULL, kind TEXT NOT NULL,
  target_file INTEGER NOT NULL, target_line INTEGER NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

-- The files of the tree that `--compile-commands` lists.
CREATE VIEW compilation_units AS SELECT
  f.path, -- The source file.
  iif(u.reason IS NULL, 'precise', 'tokens') AS tier, -- precise, or tokens if the unit fell back.
  u.reason, -- The first error, if it fell back.
  f.file_id -- The file's key.
FROM compilation_unit u JOIN files f ON f.file_id = u.file
WHERE u.revision_id = (SELECT id FROM shown_revision);

-- Each method with the virtual methods that it directly overrides. Needs `--compile-commands`.
CREATE VIEW overrides AS SELECT
  f.path, -- The file that declares the method.
  o.line, -- The line of its name.
  o.method, -- Its qualified name.
  o.overridden, -- The qualified name of the base's method.
  base.path AS overridden_path, -- The file that declares that one; NULL outside the tree.
  o.overridden_line, -- The line there.
  f.file_id -- The key of `path`.
FROM override o
JOIN files f ON f.file_id = o.file
LEFT JOIN files base ON base.file_id = o.overridden_file
WHERE o.revision_id = (SELECT id FROM shown_revision);

-- Uses of the functions, types and variables that the tree declares, once for each line. Needs `--compile-commands`.
CREATE VIEW symbol_references AS SELECT
  f.path, -- The file of the use.
  r.line, -- Its line.
  r.user AS symbol, -- The qualified name of the function or class around it.
  r.target, -- The qualified name of what is used.
  r.kind, -- The target's kind, as in `symbols`.
  declaring.path AS target_path, -- The file of the target's first declaration.
  r.target_line, -- The line there; it tells overloads apart.
  f.file_id -- The key of `path`.
FROM symbol_reference r
JOIN files f ON f.file_id = r.file
JOIN files declaring ON declaring.file_id = r.target_file
WHERE r.revision_id = (SELECT id FROM shown_revision);
