CREATE TABLE IF NOT EXISTS dependency (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file INTEGER NOT NULL, line INTEGER NOT NULL, name TEXT NOT NULL, declared_name TEXT,
  mechanism TEXT NOT NULL, url TEXT, version TEXT, revision TEXT, hash_algorithm TEXT,
  pin TEXT NOT NULL, license TEXT, guard TEXT, folder TEXT, patches TEXT,
  pin_file INTEGER, pin_line INTEGER, pin_variable TEXT, is_reached INTEGER,
  is_required INTEGER, skips_tls INTEGER NOT NULL, is_run INTEGER NOT NULL,
  is_data INTEGER NOT NULL, checks_version INTEGER NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS license_file (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file INTEGER NOT NULL, folder TEXT NOT NULL, license TEXT,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS build_symbol (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file INTEGER NOT NULL, line INTEGER NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,
  value TEXT, description TEXT, is_read INTEGER,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS build_input (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL, file INTEGER NOT NULL, how TEXT NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS cmake_file (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL, file INTEGER NOT NULL, is_included INTEGER,
  problem TEXT,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS generated_file (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file INTEGER NOT NULL, line INTEGER NOT NULL, output TEXT NOT NULL, how TEXT NOT NULL,
  generator TEXT,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS cmake_comment (
  blob_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  line INTEGER NOT NULL, lines INTEGER NOT NULL, command TEXT NOT NULL, subject TEXT,
  is_builtin INTEGER NOT NULL,
  PRIMARY KEY (blob_id, seq)
) WITHOUT ROWID;

-- Third-party code that the build uses, with a row for each alternative.
CREATE VIEW dependencies AS SELECT
  d.name, -- The upstream project's, in lower case.
  f.path, -- The declaring file; for a wrapper function, the one that calls it with the name.
  d.line, -- Of the declaration.
  d.mechanism, -- ExternalProject, FetchContent, CPM, find_package, pkg-config, check_library, find_library, imported, download, git clone, git checkout, submodule, vendored, vcpkg, conan, hunter or bazel.
  d.url, -- A part that is not known is shown as ${NAME}.
  d.version, -- The tag, branch or version; for a system package, the least one accepted.
  d.revision, -- The commit's id or the archive's hash.
  d.pin, -- submodule, commit, hash, tag, branch, url, system, vendored or unknown.
  d.license, -- An SPDX id, from the tree's licence and notice files.
  d.guard, -- The CMake condition under which this alternative is used.
  d.declared_name, -- The name as the build spells it.
  d.hash_algorithm, -- MD5, SHA256 and so on, where `revision` is an archive's hash.
  d.folder, -- The submodule or vendored folder.
  d.patches, -- The patches applied to it, as a JSON array.
  p.path AS pin_path, -- The file in which the version, commit or hash is written.
  d.pin_line, -- Its line there.
  d.pin_variable, -- The variable that holds it.
  d.is_reached, -- 0 in a file that nothing includes, a function that nothing calls or a branch never taken; NULL if that cannot be told.
  d.is_required, -- For a system package, whether configuring fails without it.
  d.checks_version, -- For a system package, whether the build asks for a version or tests the one found.
  d.skips_tls, -- Whether it is fetched with certificate checks off.
  d.is_run, -- Whether it is a script that the build runs after fetching it.
  f.module, -- The declaring file's.
  f.file_id -- The declaring file.
FROM dependency d JOIN files f ON f.file_id = d.file LEFT JOIN files p ON p.file_id = d.pin_file
WHERE d.revision_id = (SELECT id FROM shown_revision) AND NOT d.is_data;

-- The rows of `dependencies` that a build can fetch and whose pin is known: what most rules judge.
CREATE VIEW fetched_dependencies AS SELECT * FROM dependencies
WHERE is_reached IS NOT 0 AND pin NOT IN ('system', 'vendored', 'unknown');

-- The rows of `dependencies` for system packages that the main build cannot do without, apart from
-- tools, parts of the platform, and those whose find module is the project's own.
CREATE VIEW required_packages AS SELECT * FROM dependencies
WHERE is_required AND is_reached
  AND lower(path) NOT GLOB '*test*' AND lower(path) NOT GLOB '*example*' AND lower(path) NOT GLOB '*demo*'
  AND 'find' || lower(declared_name) || '.cmake' NOT IN (
    SELECT lower(substr(path, length(rtrim(path, replace(path, '/', ''))) + 1)) FROM cmake_files)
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
CREATE VIEW license_files AS SELECT
  f.path, -- A licence or notice file, or else a source file with a licence in its head.
  l.folder, -- The vendored folder that it covers, or `.` for the project.
  l.license, -- The SPDX id, if the text is a known one.
  f.file_id -- The file.
FROM license_file l JOIN files f ON f.file_id = l.file
WHERE l.revision_id = (SELECT id FROM shown_revision);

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

-- The names that CMake code defines. A variable or target has one row, at its first definition.
CREATE VIEW build_symbols AS SELECT
  s.name, -- As written.
  s.kind, -- project, function, macro, option, variable or target; or pin, for each variable that holds a dependency's tag, commit or version.
  f.path, -- The defining file.
  s.line, -- Of the definition.
  s.value, -- An option's default, a pin's value or a project's version.
  s.is_read, -- For an option or a pin, as in `build_options`.
  f.file_id -- The defining file.
FROM build_symbol s JOIN files f ON f.file_id = s.file
WHERE s.revision_id = (SELECT id FROM shown_revision);

-- The files that some build file mentions: CMake, Make, Bazel, Meson or a shell script.
CREATE VIEW build_inputs AS SELECT
  f.path, -- The file mentioned.
  i.how, -- named, globbed, or unknown where a computed name may cover it.
  f.file_id -- The file mentioned.
FROM build_input i JOIN files f ON f.file_id = i.file
WHERE i.revision_id = (SELECT id FROM shown_revision);

-- The project's own CMake files.
CREATE VIEW cmake_files AS SELECT
  f.path, -- A CMakeLists.txt or a module.
  c.is_included, -- 1 if it starts a project or one includes it, 0 if nothing names it, else NULL.
  c.problem, -- The limit that cut short the evaluation which started here.
  f.file_id -- The file.
FROM cmake_file c JOIN files f ON f.file_id = c.file
WHERE c.revision_id = (SELECT id FROM shown_revision);

-- The files that the build will write.
CREATE VIEW generated_files AS SELECT
  g.output, -- From the root of the source or of the build tree, or as much of its end as is known.
  g.how, -- template, command, write, copy or schema.
  g.generator, -- The script, template or schema in the tree that it is made from.
  f.path, -- The declaring file.
  g.line, -- Of the declaration.
  f.file_id -- The declaring file.
FROM generated_file g JOIN files f ON f.file_id = g.file
WHERE g.revision_id = (SELECT id FROM shown_revision);

-- Runs of comment lines that hold CMake commands and do not read as documentation.
CREATE VIEW commented_cmake AS SELECT
  f.path, -- The CMake file.
  c.line, -- Of the first command.
  c.lines, -- How many lines the commands fill.
  c.command, -- The first command, in lower case.
  c.subject, -- Its first argument.
  c.is_builtin, -- Whether its name is one of CMake's own.
  f.file_id -- The CMake file.
FROM files f JOIN cmake_comment c USING (blob_id) WHERE f.language = 'cmake';
