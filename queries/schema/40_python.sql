CREATE TABLE IF NOT EXISTS python_symbol (
  blob_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  line INTEGER NOT NULL, end_line INTEGER NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,
  scope TEXT, parameters INTEGER, bases TEXT,
  is_deprecated INTEGER NOT NULL, is_exported INTEGER NOT NULL,
  PRIMARY KEY (blob_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS python_import (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file_id INTEGER NOT NULL, line INTEGER NOT NULL, module TEXT NOT NULL, name TEXT, alias TEXT,
  target_id INTEGER,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

-- The classes, functions and methods of Python files, and the names set in modules and classes.
CREATE VIEW python_symbols AS SELECT
  f.path, -- The file.
  s.line, -- Of `class`, `def` or the first assignment.
  s.end_line, -- Its last line of code.
  s.kind, -- class, function, method or variable.
  s.name, -- Its own name.
  coalesce(s.scope || '.', '') || s.name AS qualified_name, -- Within its module, as in `Linear.forward`.
  s.parameters, -- How many a function or method has, `self` included.
  s.bases, -- A class's bases as a JSON array; one that is not a dotted name is `?`.
  s.is_deprecated, -- Whether a decorator says so.
  s.is_exported, -- Whether the module's `__all__` lists it.
  f.file_id -- Joins `files`.
FROM files f JOIN python_symbol s USING (blob_id);

-- Python imports, a row for each imported name.
CREATE VIEW python_imports AS SELECT
  f.path, -- The importing file.
  i.line, -- Where the statement starts.
  i.module, -- As written, with the dots of a relative import.
  i.name, -- What `from` takes from the module, `*`, or NULL for a plain `import`.
  i.alias, -- The name after `as`.
  t.path AS target, -- The imported module's file, or NULL if it is not in the tree.
  i.file_id, -- Joins `files`.
  i.target_id -- The `file_id` of the target.
FROM python_import i JOIN files f USING (file_id) LEFT JOIN files t ON t.file_id = i.target_id
WHERE i.revision_id = (SELECT id FROM shown_revision);
