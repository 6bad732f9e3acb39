CREATE TABLE IF NOT EXISTS include (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file_id INTEGER NOT NULL, line INTEGER NOT NULL, spelling TEXT, target_id INTEGER,
  outside_target TEXT, resolution TEXT NOT NULL, guard TEXT, is_angled INTEGER NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS include_candidate (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL, file_id INTEGER NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS boundary (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL, source TEXT, target TEXT, reason TEXT,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS bounded_file (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL, file_id INTEGER NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS boundary_violation (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  boundary_id INTEGER NOT NULL, include_id INTEGER NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS file_metric (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file_id INTEGER NOT NULL, fan_in INTEGER, fan_out INTEGER, dependents INTEGER, reach INTEGER,
  cycle INTEGER,
  PRIMARY KEY (revision_id, file_id)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS header_cycle (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file_id INTEGER NOT NULL, line INTEGER NOT NULL, target_id INTEGER NOT NULL, route TEXT NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS module (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  name TEXT NOT NULL, files INTEGER, lines INTEGER, source_files INTEGER, source_lines INTEGER,
  level INTEGER, cycle INTEGER,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS module_dependency (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  source TEXT NOT NULL, target TEXT NOT NULL, includes INTEGER, source_includes INTEGER,
  files INTEGER, in_cycle INTEGER, closes_cycle INTEGER, route TEXT,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS module_include (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  include_id INTEGER NOT NULL, dependency_id INTEGER NOT NULL, is_structural INTEGER NOT NULL,
  PRIMARY KEY (revision_id, include_id)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS part_include (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  include_id INTEGER NOT NULL, source TEXT NOT NULL, target TEXT NOT NULL,
  PRIMARY KEY (revision_id, include_id)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS private_header (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL, file_id INTEGER NOT NULL, folder TEXT NOT NULL,
  PRIMARY KEY (revision_id, file_id)
) WITHOUT ROWID;

-- Every #include, in every #if branch.
CREATE VIEW includes AS SELECT
  f.path, -- The including file.
  i.line, -- The directive's line.
  i.spelling, -- What stands between the quotes or brackets.
  coalesce(t.path, i.outside_target) AS target, -- The included file, if the resolution is exact or heuristic.
  i.resolution, -- exact (beside the file, from the root, or on the build's include path), heuristic (the one or nearest file whose path ends so), ambiguous, generated, external or unresolved.
  i.guard, -- The #if condition in force.
  i.is_angled, -- Whether it is written in angle brackets.
  i.file_id, -- Of the including file.
  i.target_id, -- The `file_id` of the target, if that was scanned.
  i.seq AS include_id -- A key within the revision.
FROM include i
JOIN file f ON f.revision_id = i.revision_id AND f.seq = i.file_id
LEFT JOIN file t ON t.revision_id = i.revision_id AND t.seq = i.target_id
WHERE i.revision_id = (SELECT id FROM shown_revision);

-- The files that some ambiguous include may mean.
CREATE VIEW ambiguous_targets AS SELECT
  file_id -- Of such a file.
FROM include_candidate WHERE revision_id = (SELECT id FROM shown_revision);

-- The declared rules on who may not include whom, where both sides exist.
CREATE VIEW boundaries AS SELECT
  source, -- The glob of the files that are bound.
  target, -- The glob of the files that they may not include.
  reason, -- As declared.
  seq AS boundary_id -- A key within the revision.
FROM boundary WHERE revision_id = (SELECT id FROM shown_revision);

-- The hand-written files with includes that some boundary binds.
CREATE VIEW bounded_files AS SELECT
  file_id -- Of such a file.
FROM bounded_file WHERE revision_id = (SELECT id FROM shown_revision);

-- Includes that cross a declared boundary, once for each file and header.
CREATE VIEW layer_violations AS SELECT
  i.path, -- The including file.
  i.line, -- The directive's line.
  coalesce(i.target, i.spelling) AS header, -- The included file.
  b.source, -- The boundary's bound side.
  b.target, -- The boundary's forbidden side.
  b.reason, -- As declared.
  i.file_id, -- Of the including file.
  i.include_id -- Its row in `includes`.
FROM boundary_violation v JOIN includes i USING (include_id) JOIN boundaries b USING (boundary_id)
WHERE v.revision_id = (SELECT id FROM shown_revision);

-- Each C-family source file's place in the include graph of the source files.
CREATE VIEW file_metrics AS SELECT
  f.path, -- The file.
  m.fan_in, -- How many include it directly.
  m.fan_out, -- How many it includes directly.
  m.dependents, -- How many include it, directly or not: those that a change to it rebuilds.
  m.reach, -- How many it includes, directly or not.
  m.cycle, -- The same number for the files of one include cycle, else NULL.
  m.file_id -- Of the file.
FROM file_metric m JOIN file f ON f.revision_id = m.revision_id AND f.seq = m.file_id
WHERE m.revision_id = (SELECT id FROM shown_revision);

-- The includes whose removal leaves no cycle between source files.
CREATE VIEW header_cycles AS SELECT
  f.path, -- The including file.
  c.line, -- The directive's line.
  c.route, -- The paths that lead from the included file back to this one, as a JSON array.
  c.file_id, -- Of the including file.
  c.target_id -- Of the included file.
FROM header_cycle c JOIN file f ON f.revision_id = c.revision_id AND f.seq = c.file_id
WHERE c.revision_id = (SELECT id FROM shown_revision);

-- The module map, without vendored code.
CREATE VIEW modules AS SELECT
  name AS module, -- Its folder.
  files, -- All its files.
  lines, -- All their lines.
  source_files, -- Its C-family files with the role source.
  source_lines, -- Their lines of code.
  level, -- 0 if it depends on no module, else one more than its highest dependency, once cycles are cut.
  cycle -- The same number for the modules of one cycle, else NULL.
FROM module WHERE revision_id = (SELECT id FROM shown_revision);

-- Which module includes which. Counts are of distinct pairs of file and header.
CREATE VIEW module_dependencies AS SELECT
  source, -- The including module.
  target, -- The included module.
  includes, -- From all hand-written files, tests among them.
  source_includes, -- Those that cycles are judged by: from source files, certainly resolved, and not from a folder down into its own subfolders.
  files, -- How many files have them.
  in_cycle, -- Whether the edge lies on a cycle.
  closes_cycle, -- Whether it is one of the light edges whose removal leaves no cycle.
  route, -- For those, the modules that lead from the target back to the source, as a JSON array.
  seq AS dependency_id -- A key within the revision.
FROM module_dependency WHERE revision_id = (SELECT id FROM shown_revision);

-- The includes behind each row of `module_dependencies`.
CREATE VIEW module_includes AS SELECT
  d.source, -- The including module.
  d.target, -- The included module.
  i.path, -- The including file.
  i.line, -- The directive's line.
  coalesce(i.target, i.spelling) AS header, -- The included file.
  m.is_structural, -- Whether it counts among `source_includes`.
  i.file_id, -- Of the including file.
  i.target_id, -- Of the included file.
  i.include_id, -- Its row in `includes`.
  d.dependency_id -- Its row in `module_dependencies`.
FROM module_include m JOIN includes i USING (include_id) JOIN module_dependencies d USING (dependency_id)
WHERE m.revision_id = (SELECT id FROM shown_revision);

-- Includes between source files in different subfolders of one module.
CREATE VIEW part_includes AS SELECT
  f.module, -- The module.
  p.source, -- The including file's subfolder.
  p.target, -- The included file's subfolder.
  i.path, -- The including file.
  i.line, -- The directive's line.
  i.target AS header, -- The included file.
  i.include_id -- Its row in `includes`.
FROM part_include p JOIN includes i USING (include_id) JOIN files f USING (file_id)
WHERE p.revision_id = (SELECT id FROM shown_revision);

-- Source headers in a folder such as `internal` or `detail`.
CREATE VIEW private_headers AS SELECT
  f.path, -- The header.
  p.folder, -- The private folder.
  f.module, -- The module that it is private to.
  f.file_id -- Of the header.
FROM private_header p JOIN files f USING (file_id)
WHERE p.revision_id = (SELECT id FROM shown_revision);
