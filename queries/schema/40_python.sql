-- The classes, functions and methods of Python files, and the names set in modules and classes.
FACTS python_symbol OF blob VIEW python_symbols (
  path = file.path, -- The file.
  line INTEGER NOT NULL, -- Of `class`, `def` or the first assignment.
  end_line INTEGER NOT NULL, -- Its last line of code.
  kind TEXT NOT NULL, -- class, function, method or variable.
  name TEXT NOT NULL, -- Its own name.
  qualified_name = coalesce(python_symbol.scope || '.', '') || python_symbol.name, -- Within its module, as in `Linear.forward`.
  parameters INTEGER, -- How many a function or method has, `self` included.
  bases TEXT, -- A class's bases as a JSON array; one that is not a dotted name is `?`.
  is_deprecated INTEGER NOT NULL, -- Whether a decorator says so.
  is_exported INTEGER NOT NULL, -- Whether the module's `__all__` lists it.
  file_id = file.seq, -- Joins `files`.
  scope TEXT,
);

-- Python imports, a row for each imported name.
FACTS python_import OF revision VIEW python_imports (
  path = file_id.path, -- The importing file.
  line INTEGER NOT NULL, -- Where the statement starts.
  module TEXT NOT NULL, -- As written, with the dots of a relative import.
  name TEXT, -- What `from` takes from the module, `*`, or NULL for a plain `import`.
  alias TEXT, -- The name after `as`.
  target = target_id.path, -- The imported module's file, or NULL if it is not in the tree.
  file_id REFERENCES file NOT NULL, -- Joins `files`.
  target_id REFERENCES file, -- The `file_id` of the target.
);
