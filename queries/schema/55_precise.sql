-- The files of the tree that `--compile-commands` lists.
FACTS compilation_unit OF revision VIEW compilation_units (
  path = file.path, -- The source file.
  tier = iif(compilation_unit.reason IS NULL, 'precise', 'tokens'), -- precise, or tokens if the unit fell back.
  reason TEXT, -- The first error, if it fell back.
  file REFERENCES file NOT NULL AS file_id, -- The file's key.
);

-- What libclang's AST says. The views `overrides` and `symbol_references` show it.
FACTS override OF revision (
  line INTEGER NOT NULL, method TEXT NOT NULL, overridden TEXT NOT NULL, overridden_line INTEGER,
  file REFERENCES file NOT NULL, overridden_file REFERENCES file,
);

FACTS symbol_reference OF revision (
  line INTEGER NOT NULL, user TEXT, target TEXT NOT NULL, kind TEXT NOT NULL, target_line INTEGER NOT NULL,
  file REFERENCES file NOT NULL, target_file REFERENCES file NOT NULL,
);
CREATE INDEX IF NOT EXISTS symbol_reference_by_target ON symbol_reference (target, revision_id);
