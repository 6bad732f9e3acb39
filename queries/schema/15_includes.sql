FACTS boundary_violation OF revision (
  boundary_id REFERENCES boundary NOT NULL, include_id REFERENCES include NOT NULL,
);

FACTS module_include OF revision KEY (include_id) (
  include_id REFERENCES include NOT NULL, dependency_id REFERENCES module_dependency NOT NULL,
  is_structural INTEGER NOT NULL, sibling_id REFERENCES sibling_dependency,
  is_upward INTEGER NOT NULL, closes_cycle INTEGER NOT NULL,
);

FACTS part_include OF revision KEY (include_id) (
  include_id REFERENCES include NOT NULL, source TEXT NOT NULL, target TEXT NOT NULL,
  in_cycle INTEGER NOT NULL,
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
CREATE INDEX IF NOT EXISTS include_by_file ON include (revision_id, file_id);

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

-- The tree of modules, without vendored code. A module's own files are those in none below it.
FACTS module OF revision VIEW modules (
  name TEXT NOT NULL AS module, -- Its folder.
  files INTEGER, -- All its own files.
  lines INTEGER, -- All their lines.
  source_files INTEGER, -- Its C-family files with the role source.
  source_lines INTEGER, -- Their lines of code.
  level INTEGER, -- 0 if it depends on no module, else one more than its highest dependency, once cycles are cut.
  cycle INTEGER, -- The same number for the siblings of one cycle, else NULL.
  parent TEXT, -- The module that holds it; NULL for the top one.
  depth INTEGER, -- How many modules stand above it.
  total_source_lines INTEGER, -- The `source_lines` of it and of all below it.
);

-- Each module with itself and with every module above it: the way to sum over a subtree.
FACTS module_ancestor OF revision KEY (module, ancestor) VIEW module_ancestors (
  module TEXT NOT NULL, -- A module.
  ancestor TEXT NOT NULL, -- The same one, or one that holds it.
);
CREATE INDEX IF NOT EXISTS module_descendant ON module_ancestor (ancestor, revision_id);

-- Which of a module's children include which, each taken with all below it. Layers and cycles are
-- judged here: a parent and its child are neither.
FACTS sibling_dependency OF revision UNSHARED VIEW sibling_dependencies (
  parent TEXT NOT NULL, -- The module that holds both.
  source TEXT NOT NULL, -- The including child.
  target TEXT NOT NULL, -- The included child.
  includes INTEGER NOT NULL, -- The structural includes from one to the other.
  upward_includes INTEGER NOT NULL, -- Those that go against the layering.
  closing_includes INTEGER NOT NULL, -- Those of them that close a cycle.
  route TEXT, -- If any goes upward, the siblings that lead from the target back to the source, as a JSON array.
  sibling_id = sibling_dependency.seq, -- A key within the revision.
);

-- Which module includes which. Counts are of distinct pairs of file and header.
FACTS module_dependency OF revision UNSHARED VIEW module_dependencies (
  source TEXT NOT NULL, -- The including module.
  target TEXT NOT NULL, -- The included module.
  includes INTEGER, -- From all hand-written files, tests among them.
  source_includes INTEGER, -- Those that cycles are judged by: from source files, certainly resolved, not of a test or a copied project, and not from a module down into those that it holds.
  files INTEGER, -- How many files have them.
  in_cycle INTEGER, -- Whether one of its includes lies on a cycle among siblings.
  closes_cycle INTEGER, -- Whether one of them is among the few whose removal leaves no cycle.
  route TEXT, -- For those, the `route` of `sibling_dependencies`, as a JSON array.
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
  d.dependency_id, -- Its row in `module_dependencies`.
  m.sibling_id, -- Its row in `sibling_dependencies`; NULL if it is not structural or leads to a module above.
  m.is_upward, -- Whether it goes against the layering at the level where the two modules part. A subfolder that is a library of its own, or a program, may stand higher than its module.
  m.closes_cycle -- Whether it does, and the build's targets do not take that cycle apart either.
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
  i.include_id, -- Its row in `includes`.
  p.in_cycle -- Whether it lies on a cycle that the build's targets do not take apart.
FROM part_include p JOIN includes i USING (include_id) JOIN files f USING (file_id)
WHERE p.revision_id = (SELECT id FROM shown_revision);

-- Source headers in a folder such as `internal` or `detail`.
FACTS private_header OF revision KEY (file_id) VIEW private_headers (
  path = file_id.path, -- The header.
  folder TEXT NOT NULL, -- The private folder.
  module = file_id.module, -- The module that it is private to.
  file_id REFERENCES file NOT NULL, -- Of the header.
);
