FACTS boundary_violation OF revision (
  boundary_id REFERENCES boundary NOT NULL, include_id REFERENCES include NOT NULL,
);

FACTS module_include OF revision KEY (include_id) (
  include_id REFERENCES include NOT NULL, dependency_id REFERENCES module_dependency NOT NULL,
  is_structural INTEGER NOT NULL,
);

FACTS part_include OF revision KEY (include_id) (
  include_id REFERENCES include NOT NULL, source TEXT NOT NULL, target TEXT NOT NULL,
);

-- Every #include, in every #if branch.
FACTS include OF revision VIEW includes (
  path = file_id.path, -- The including file.
  line INTEGER NOT NULL, -- The directive's line.
  spelling TEXT, -- What stands between the quotes or brackets.
  target = coalesce(target_id.path, include.outside_target), -- The included file, if the resolution is exact or heuristic.
  resolution TEXT NOT NULL, -- exact (beside the file, from the root, or on the build's include path), heuristic (the one or nearest file whose path ends so), ambiguous, generated, external or unresolved.
  guard TEXT, -- The #if condition in force.
  is_angled INTEGER NOT NULL, -- Whether it is written in angle brackets.
  file_id REFERENCES file NOT NULL, -- Of the including file.
  target_id REFERENCES file, -- The `file_id` of the target, if that was scanned.
  include_id = include.seq, -- A key within the revision.
  outside_target TEXT,
);

-- The files that some ambiguous include may mean.
FACTS include_candidate OF revision VIEW ambiguous_targets (
  file_id REFERENCES file NOT NULL, -- Of such a file.
);

-- The declared rules on who may not include whom, where both sides exist.
FACTS boundary OF revision UNSHARED VIEW boundaries (
  source TEXT, -- The glob of the files that are bound.
  target TEXT, -- The glob of the files that they may not include.
  reason TEXT, -- As declared.
  boundary_id = boundary.seq, -- A key within the revision.
);

-- The hand-written files with includes that some boundary binds.
FACTS bounded_file OF revision VIEW bounded_files (
  file_id REFERENCES file NOT NULL, -- Of such a file.
);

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
FACTS file_metric OF revision KEY (file_id) VIEW file_metrics (
  path = file_id.path, -- The file.
  fan_in INTEGER, -- How many include it directly.
  fan_out INTEGER, -- How many it includes directly.
  dependents INTEGER, -- How many include it, directly or not: those that a change to it rebuilds.
  reach INTEGER, -- How many it includes, directly or not.
  cycle INTEGER, -- The same number for the files of one include cycle, else NULL.
  file_id REFERENCES file NOT NULL, -- Of the file.
);

-- The includes whose removal leaves no cycle between source files.
FACTS header_cycle OF revision VIEW header_cycles (
  path = file_id.path, -- The including file.
  line INTEGER NOT NULL, -- The directive's line.
  route TEXT NOT NULL, -- The paths that lead from the included file back to this one, as a JSON array.
  file_id REFERENCES file NOT NULL, -- Of the including file.
  target_id REFERENCES file NOT NULL, -- Of the included file.
);

-- The module map, without vendored code.
FACTS module OF revision VIEW modules (
  name TEXT NOT NULL AS module, -- Its folder.
  files INTEGER, -- All its files.
  lines INTEGER, -- All their lines.
  source_files INTEGER, -- Its C-family files with the role source.
  source_lines INTEGER, -- Their lines of code.
  level INTEGER, -- 0 if it depends on no module, else one more than its highest dependency, once cycles are cut.
  cycle INTEGER, -- The same number for the modules of one cycle, else NULL.
  parent TEXT, -- The module that holds it; NULL for the top one.
);

-- Which module includes which. Counts are of distinct pairs of file and header.
FACTS module_dependency OF revision UNSHARED VIEW module_dependencies (
  source TEXT NOT NULL, -- The including module.
  target TEXT NOT NULL, -- The included module.
  includes INTEGER, -- From all hand-written files, tests among them.
  source_includes INTEGER, -- Those that cycles are judged by: from source files, certainly resolved, and not from a folder down into its own subfolders.
  files INTEGER, -- How many files have them.
  in_cycle INTEGER, -- Whether the edge lies on a cycle.
  closes_cycle INTEGER, -- Whether it is one of the light edges whose removal leaves no cycle.
  route TEXT, -- For those, the modules that lead from the target back to the source, as a JSON array.
  dependency_id = module_dependency.seq, -- A key within the revision.
);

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
FACTS private_header OF revision KEY (file_id) VIEW private_headers (
  path = file_id.path, -- The header.
  folder TEXT NOT NULL, -- The private folder.
  module = file_id.module, -- The module that it is private to.
  file_id REFERENCES file NOT NULL, -- Of the header.
);
