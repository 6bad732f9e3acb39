-- The macros that CMake code defines for the compiler.
FACTS build_definition OF revision VIEW build_definitions (
  macro TEXT NOT NULL, -- Its name, without a value.
  condition TEXT, -- Of the branches around it in its file, as written: the innermost four, outermost first, joined by AND.
  path = file.path, -- The CMake file.
  line INTEGER NOT NULL, -- Of the definition.
  file REFERENCES file NOT NULL AS file_id, -- The CMake file.
);

-- The files of the tree that a CMake command hands to a script, or says that it depends on.
FACTS generator_input OF revision VIEW generator_inputs (
  generator TEXT NOT NULL, -- The script, as in `generated_files`.
  path = file.path, -- The file that it is given; never another script.
  file REFERENCES file NOT NULL AS file_id, -- That file.
);
