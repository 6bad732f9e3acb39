-- Third-party code that the build uses, with a row for each alternative.
FACTS dependency OF revision VIEW dependencies (
  name TEXT NOT NULL, -- The upstream project's, in lower case.
  path = file.path, -- The declaring file; for a wrapper function, the one that calls it with the name.
  line INTEGER NOT NULL, -- Of the declaration.
  mechanism TEXT NOT NULL, -- ExternalProject, FetchContent, CPM, find_package, pkg-config, check_library, find_library, imported, download, git clone, git checkout, submodule, vendored, vcpkg, conan, hunter or bazel.
  url TEXT, -- A part that is not known is shown as ${NAME}.
  version TEXT, -- The tag, branch or version; for a system package, the least one accepted.
  revision TEXT, -- The commit's id or the archive's hash.
  pin TEXT NOT NULL, -- submodule, commit, hash, tag, branch, url, system, vendored or unknown.
  license TEXT, -- An SPDX expression.
  guard TEXT, -- The CMake condition under which this alternative is used.
  declared_name TEXT, -- The name as the build spells it.
  hash_algorithm TEXT, -- MD5, SHA256 and so on, where `revision` is an archive's hash.
  folder TEXT, -- The submodule or vendored folder.
  patches TEXT, -- The patches applied to it, as a JSON array.
  pin_path = pin_file.path, -- The file in which the version, commit or hash is written.
  pin_line INTEGER, -- Its line there.
  pin_variable TEXT, -- The variable that holds it.
  is_reached INTEGER, -- 0 in a file that nothing includes, a function that nothing calls or a branch never taken; NULL if that cannot be told.
  is_required INTEGER, -- For a system package, whether configuring fails without it.
  checks_version INTEGER NOT NULL, -- For a system package, whether the build asks for a version or tests the one found.
  skips_tls INTEGER NOT NULL, -- Whether it is fetched with certificate checks off.
  is_run INTEGER NOT NULL, -- Whether it is a script that the build runs after fetching it.
  module = file.module, -- The declaring file's.
  file REFERENCES file NOT NULL AS file_id, -- The declaring file.
  source_commit TEXT, -- The commit of its own repository, also beside an archive's hash.
  release_number TEXT, -- The number of the version in use, as 1.1.1k for the tag OpenSSL_1_1_1k.
  version_range TEXT, -- For a system package, the versions accepted, as in `>=1.2 <2.0`.
  license_source TEXT, -- tree or catalogue.
  license_path = terms_file.path, -- The file in which the licence was read.
  copyleft TEXT, -- How far the mildest choice of its licence reaches: file, library or program; NULL if it is permissive or unknown.
  upstream TEXT, -- Its home in the catalogue, as in `github.com/madler/zlib`.
  is_fork INTEGER NOT NULL, -- Whether it is a catalogued library under another owner on GitHub.
  is_tool INTEGER NOT NULL, -- Whether the catalogue calls it a tool of the build, which is not linked.
  purl TEXT, -- Its package URL, without a version.
  cpe TEXT, -- The vendor and product of its CPE name, as in `zlib:zlib`.
  advisory_status TEXT, -- With --advisories: `affected`, `no match` or `could not be matched`.
  advisory_note TEXT, -- Why it could not be matched.
  dependency_id = dependency.seq, -- A key within the revision.
  pin_file REFERENCES file, terms_file REFERENCES file, is_data INTEGER NOT NULL,
) WHERE NOT dependency.is_data;

-- The rows of `dependencies` that a build can fetch and whose pin is known: what most rules judge.
CREATE VIEW fetched_dependencies AS SELECT * FROM dependencies
WHERE is_reached IS NOT 0 AND pin NOT IN ('system', 'vendored', 'unknown');

-- The rows of `dependencies` for system packages that the main build cannot do without, apart from
-- tools, parts of the platform, projects of this tree, and those whose find module is the project's own.
CREATE VIEW required_packages AS SELECT * FROM dependencies
WHERE is_required AND is_reached
  AND lower(path) NOT GLOB '*test*' AND file_id NOT IN (SELECT file_id FROM files WHERE purpose = 'example')
  AND 'find' || lower(declared_name) || '.cmake' NOT IN (
    SELECT lower(substr(path, length(rtrim(path, replace(path, '/', ''))) + 1)) FROM cmake_files)
  AND lower(declared_name) NOT IN (SELECT lower(name) FROM build_symbols WHERE kind = 'project')
  AND name NOT IN (SELECT f.value FROM settings s, json_each(s.value) f WHERE s.key = 'system_facilities');

-- The top-level folders whose CMake files fetch dependencies.
CREATE VIEW dependency_homes AS SELECT
  folder, -- A top-level folder with its slash, or the empty text for the root's own files.
  count(DISTINCT name) AS dependencies, -- How many it declares.
  1.0 * count(DISTINCT name) / sum(count(DISTINCT name)) OVER () AS share -- Of all that are declared.
FROM (
  SELECT name, substr(path, 1, instr(path, '/')) AS folder FROM fetched_dependencies
  WHERE is_reached AND mechanism NOT IN ('submodule', 'bazel', 'conan', 'vcpkg'))
GROUP BY folder;

-- Models and test data that the build downloads. They are not dependencies.
CREATE VIEW data_downloads AS SELECT
  d.url, -- A part that is not known is shown as ${NAME}.
  f.path, -- The declaring file.
  d.line, -- Of the declaration.
  d.revision AS hash, -- The hash that it is checked against.
  d.skips_tls, -- Whether it is fetched with certificate checks off.
  d.guard, -- The CMake condition under which it is fetched.
  f.file_id -- The declaring file.
FROM dependency d JOIN files f ON f.file_id = d.file
WHERE d.revision_id = (SELECT id FROM shown_revision) AND d.is_data;

-- The files that state the licence of the project or of a vendored folder.
FACTS license_file OF revision VIEW license_files (
  path = file.path, -- A licence or notice file, or else a source file with a licence in its head.
  folder TEXT NOT NULL, -- The vendored folder that it covers, or `.` for the project.
  license TEXT, -- The SPDX expression, if the text is a known one.
  file REFERENCES file NOT NULL AS file_id, -- The file.
  copyleft TEXT, -- As in `dependencies`.
);

-- Every declaration of a CMake option, also through the project's own wrappers.
CREATE VIEW build_options AS SELECT
  s.name, -- As the user passes it with -D.
  f.path, -- The declaring file.
  s.line, -- Of the declaration.
  s.value AS default_value, -- As written; OFF if none is.
  s.description, -- The help text.
  s.is_read, -- Whether CMake code, a template or C++ reads it; NULL if a computed name or code outside the tree may.
  f.file_id -- The declaring file.
FROM build_symbol s JOIN files f ON f.file_id = s.file
WHERE s.revision_id = (SELECT id FROM shown_revision) AND s.kind = 'option';

-- The names that CMake code defines, and Bazel's targets. A variable or target has one row, at its first definition.
FACTS build_symbol OF revision VIEW build_symbols (
  name TEXT NOT NULL, -- As written.
  kind TEXT NOT NULL, -- project, function, macro, option, variable or target; or pin, for each variable that holds a dependency's tag, commit or version.
  path = file.path, -- The defining file.
  line INTEGER NOT NULL, -- Of the definition.
  value TEXT, -- An option's default, a pin's value or a project's version.
  is_read INTEGER, -- For an option or a pin, as in `build_options`.
  file REFERENCES file NOT NULL AS file_id, -- The defining file.
  description TEXT,
);

-- The files that some build file mentions: CMake, Make, Bazel, Meson or a shell script.
FACTS build_input OF revision VIEW build_inputs (
  path = file.path, -- The file mentioned.
  how TEXT NOT NULL, -- named, globbed, or unknown where a computed name may cover it.
  file REFERENCES file NOT NULL AS file_id, -- The file mentioned.
);

-- The project's own CMake files.
FACTS cmake_file OF revision VIEW cmake_files (
  path = file.path, -- A CMakeLists.txt or a module.
  is_included INTEGER, -- 1 if it starts a project or one includes it, 0 if nothing names it, else NULL.
  problem TEXT, -- The limit that cut short the evaluation which started here.
  file REFERENCES file NOT NULL AS file_id, -- The file.
);

-- The files that the build will write.
FACTS generated_file OF revision VIEW generated_files (
  output TEXT NOT NULL, -- From the root of the source or of the build tree, or as much of its end as is known.
  how TEXT NOT NULL, -- template, command, write, copy or schema.
  generator TEXT, -- The script, template or schema in the tree that it is made from.
  path = file.path, -- The declaring file.
  line INTEGER NOT NULL, -- Of the declaration.
  file REFERENCES file NOT NULL AS file_id, -- The declaring file.
);

-- Runs of comment lines that hold CMake commands and do not read as documentation.
FACTS cmake_comment OF blob VIEW commented_cmake (
  path = file.path, -- The CMake file.
  line INTEGER NOT NULL, -- Of the first command.
  lines INTEGER NOT NULL, -- How many lines the commands fill.
  command TEXT NOT NULL, -- The first command, in lower case.
  subject TEXT, -- Its first argument.
  is_builtin INTEGER NOT NULL, -- Whether its name is one of CMake's own.
  file_id = file.seq, -- The CMake file.
) WHERE file.language = 'cmake';
