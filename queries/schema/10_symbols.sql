-- `flags` and `access` hold Symbol::Flag and Access of src/model/cpp_structure.h.
CREATE TABLE IF NOT EXISTS symbol (
  blob_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  kind TEXT NOT NULL, flags INTEGER NOT NULL, line INTEGER NOT NULL, first_line INTEGER NOT NULL,
  end_line INTEGER NOT NULL, code_lines INTEGER, complexity INTEGER, switch_cases INTEGER,
  statements INTEGER, parameters INTEGER, parent INTEGER, access INTEGER NOT NULL,
  name TEXT, qualified_name TEXT, guard TEXT,
  PRIMARY KEY (blob_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS base_class (
  blob_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  symbol INTEGER NOT NULL, name TEXT, access INTEGER NOT NULL,
  PRIMARY KEY (blob_id, seq)
) WITHOUT ROWID;

-- What each C-family file declares, in every #if branch other than #if 0.
CREATE VIEW symbols AS SELECT
  f.path, -- The file.
  s.line, -- The line of the name.
  s.end_line, -- The last line of the declaration or body.
  s.kind, -- namespace, class, struct, union, enum, enumerator, function, method, macro, alias, concept, variable or field.
  s.name, -- Without qualifiers or template arguments.
  s.qualified_name, -- With its namespaces and classes. An unnamed namespace adds nothing.
  s.flags & 1 AS is_definition, -- For a function, whether it has a body.
  s.complexity, -- Cyclomatic; NULL except for function definitions.
  s.parameters, -- How many a function or macro takes; NULL for a macro head.
  s.guard, -- The #if condition in force, without include guards.
  s.first_line, -- Where the declaration starts, template head included.
  s.code_lines, -- The lines of a definition that hold code.
  s.switch_cases, -- How much of the complexity is `case` labels.
  s.statements, -- The semicolons in a function's body.
  CASE s.access WHEN 1 THEN 'public' WHEN 2 THEN 'protected' WHEN 3 THEN 'private' END AS access, -- public, protected or private; NULL outside a class's braces, unless the AST tells.
  (s.flags >> 1) & 1 AS is_static, -- Declared static.
  (s.flags >> 2) & 1 AS is_internal, -- Static at namespace scope, in an unnamed namespace, or local to a function.
  (s.flags >> 3) & 1 AS is_virtual, -- Says virtual, override or final.
  (s.flags >> 4) & 1 AS is_pure, -- Declared `= 0`.
  (s.flags >> 5) & 1 AS is_override, -- Says override.
  (s.flags >> 6) & 1 AS is_final, -- Says final.
  (s.flags >> 7) & 1 AS is_template, -- A template or a specialisation.
  (s.flags >> 8) & 1 AS is_const, -- A const method, or a const or constexpr variable.
  (s.flags >> 9) & 1 AS is_inline, -- Says inline.
  (s.flags >> 10) & 1 AS is_deprecated, -- By an attribute, or a macro named so.
  (s.flags >> 11) & 1 AS is_constructor, -- A constructor.
  (s.flags >> 12) & 1 AS is_destructor, -- A destructor.
  (s.flags >> 13) & 1 AS is_defaulted, -- Declared `= default` or `= delete`.
  (s.flags >> 14) & 1 AS is_macro_head, -- A body whose head is a macro use, such as `TEST(Suite, Name)`.
  (s.flags >> 15) & 1 AS is_thread_local, -- Declared thread_local.
  (s.flags >> 16) & 1 AS is_extern, -- Declared extern, or a function inside `extern "C"`.
  (s.flags >> 17) & 1 AS is_precise, -- libclang's AST has it; needs `--compile-commands`.
  (s.flags >> 18) & 1 AS is_expanded, -- A macro declares it, so only the AST has it.
  f.role, -- The file's role.
  f.module, -- The file's module.
  f.file_id, -- The file's key.
  s.seq AS symbol_id, -- A key within the file.
  s.parent AS parent_id -- The `symbol_id` of the symbol whose braces enclose it.
FROM files f JOIN symbol s ON s.blob_id = f.blob_id;

-- The direct bases of each class.
CREATE VIEW bases AS SELECT
  f.path, -- The file.
  s.line, -- The line of the derived class's name.
  s.qualified_name AS class, -- The derived class's qualified name.
  b.name AS base, -- The base as written, without template arguments.
  CASE b.access WHEN 1 THEN 'public' WHEN 2 THEN 'protected' ELSE 'private' END AS access, -- public, protected or private.
  f.file_id, -- The file's key.
  b.symbol AS symbol_id -- The derived class's key within the file.
FROM files f
JOIN base_class b ON b.blob_id = f.blob_id
JOIN symbol s ON s.blob_id = b.blob_id AND s.seq = b.symbol;
