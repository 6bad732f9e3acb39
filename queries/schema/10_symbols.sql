FACTS base_class OF blob (
  symbol INTEGER NOT NULL, name TEXT, access INTEGER NOT NULL,
);

-- What each C-family file declares, in every #if branch other than #if 0.
-- `flags` and `access` hold Symbol::Flag and Access of src/model/cpp_structure.h.
FACTS symbol OF blob VIEW symbols (
  path = file.path, -- The file.
  line INTEGER NOT NULL, -- The line of the name.
  end_line INTEGER NOT NULL, -- The last line of the declaration or body.
  kind TEXT NOT NULL, -- namespace, class, struct, union, enum, enumerator, function, method, macro, alias, concept, variable or field.
  name TEXT, -- Without qualifiers or template arguments.
  qualified_name TEXT, -- With its namespaces and classes. An unnamed namespace adds nothing.
  is_definition = symbol.flags & 1, -- For a function, whether it has a body.
  complexity INTEGER, -- Cyclomatic; NULL except for function definitions.
  parameters INTEGER, -- How many a function or macro takes; NULL for a macro head.
  guard TEXT, -- The #if condition in force, without include guards.
  first_line INTEGER NOT NULL, -- Where the declaration starts, template head included.
  code_lines INTEGER, -- The lines of a definition that hold code.
  switch_cases INTEGER, -- How much of the complexity is `case` labels.
  statements INTEGER, -- The semicolons in a function's body.
  access = CASE symbol.access WHEN 1 THEN 'public' WHEN 2 THEN 'protected' WHEN 3 THEN 'private' END, -- public, protected or private; NULL outside a class's braces, unless the AST tells.
  is_static = (symbol.flags >> 1) & 1, -- Declared static.
  is_internal = (symbol.flags >> 2) & 1, -- Static at namespace scope, in an unnamed namespace, or local to a function.
  is_virtual = (symbol.flags >> 3) & 1, -- Says virtual, override or final.
  is_pure = (symbol.flags >> 4) & 1, -- Declared `= 0`.
  is_override = (symbol.flags >> 5) & 1, -- Says override.
  is_final = (symbol.flags >> 6) & 1, -- Says final.
  is_template = (symbol.flags >> 7) & 1, -- A template or a specialisation.
  is_const = (symbol.flags >> 8) & 1, -- A const method, or a const or constexpr variable.
  is_inline = (symbol.flags >> 9) & 1, -- Says inline.
  is_deprecated = (symbol.flags >> 10) & 1, -- By an attribute, or a macro named so.
  is_constructor = (symbol.flags >> 11) & 1, -- A constructor.
  is_destructor = (symbol.flags >> 12) & 1, -- A destructor.
  is_defaulted = (symbol.flags >> 13) & 1, -- Declared `= default` or `= delete`.
  is_macro_head = (symbol.flags >> 14) & 1, -- A body whose head is a macro use, such as `TEST(Suite, Name)`.
  is_thread_local = (symbol.flags >> 15) & 1, -- Declared thread_local.
  is_extern = (symbol.flags >> 16) & 1, -- Declared extern, or a function inside `extern "C"`.
  is_precise = (symbol.flags >> 17) & 1, -- libclang's AST has it; needs `--compile-commands`.
  is_expanded = (symbol.flags >> 18) & 1, -- A macro declares it, so only the AST has it.
  role = file.role, -- The file's role.
  module = file.module, -- The file's module.
  file_id = file.seq, -- The file's key.
  symbol_id = symbol.seq, -- A key within the file.
  parent INTEGER AS parent_id, -- The `symbol_id` of the symbol whose braces enclose it.
  is_device = (symbol.flags >> 19) & 1, -- Only a device runs it: a kernel, a device function, or anything in OpenCL, Metal or GLSL.
  flags INTEGER NOT NULL, access INTEGER NOT NULL,
);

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
