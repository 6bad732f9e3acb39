-- The files of the tree that `--compile-commands` lists.
FACTS compilation_unit OF revision VIEW compilation_units (
  path = file.path, -- The source file.
  tier = iif(compilation_unit.reason IS NULL, 'precise', 'tokens'), -- precise, or tokens if the unit fell back.
  reason TEXT, -- The first error, if it fell back.
  file REFERENCES file NOT NULL AS file_id, -- The file's key.
);

-- Each method with the virtual methods that it directly overrides. Needs `--compile-commands`.
FACTS override OF revision VIEW overrides (
  path = file.path, -- The file that declares the method.
  line INTEGER NOT NULL, -- The line of its name.
  method TEXT NOT NULL, -- Its qualified name.
  overridden TEXT NOT NULL, -- The qualified name of the base's method.
  overridden_path = overridden_file.path, -- The file that declares that one; NULL outside the tree.
  overridden_line INTEGER, -- The line there.
  file REFERENCES file NOT NULL AS file_id, -- The key of `path`.
  overridden_file REFERENCES file,
);

-- Uses of the functions, types and variables that the tree declares, once for each line. Needs `--compile-commands`.
FACTS symbol_reference OF revision VIEW symbol_references (
  path = file.path, -- The file of the use.
  line INTEGER NOT NULL, -- Its line.
  user TEXT AS symbol, -- The qualified name of the function or class around it.
  target TEXT NOT NULL, -- The qualified name of what is used.
  kind TEXT NOT NULL, -- The target's kind, as in `symbols`.
  target_path = target_file.path, -- The file of the target's first declaration.
  target_line INTEGER NOT NULL, -- The line there; it tells overloads apart.
  file REFERENCES file NOT NULL AS file_id, -- The key of `path`.
  target_file REFERENCES file NOT NULL,
);
