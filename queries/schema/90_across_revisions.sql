-- One scored scan of each stored commit and subfolder: the one that was used last. The views that
-- start with `all_` cover these, whichever revision is shown.
CREATE VIEW all_revisions AS SELECT
  commit_id AS revision, -- The commit's id.
  label, -- The name that it was asked for by, such as a tag.
  time, -- The commit's, in Unix seconds.
  subfolder, -- The folder that was scanned, or NULL for the whole tree.
  score, -- The weighted total.
  id AS revision_id, -- Its number in this index.
  (SELECT policy FROM revisions WHERE revision_id = r.id) AS policy -- As in `revisions`.
FROM revision r
WHERE id = (
  SELECT id FROM revision
  WHERE commit_id = r.commit_id AND subfolder IS r.subfolder AND kind = 'commit' AND is_complete
    AND score IS NOT NULL
  ORDER BY last_used DESC LIMIT 1);

-- `scores` for each of `all_revisions`.
CREATE VIEW all_scores AS SELECT
  v.revision, -- As in `all_revisions`.
  v.label, -- As in `all_revisions`.
  s.dimension, -- As in `scores`.
  s.weight, -- As in `scores`.
  s.effective_weight, -- As in `scores`.
  s.score, -- As in `scores`.
  v.revision_id, -- As in `all_revisions`.
  s.low, -- As in `scores`.
  s.high, -- As in `scores`.
  v.policy -- As in `all_revisions`.
FROM all_revisions v
JOIN score s ON s.revision_id = v.revision_id;

-- `measures` for each of `all_revisions`.
CREATE VIEW all_measures AS SELECT
  v.revision, -- As in `all_revisions`.
  v.label, -- As in `all_revisions`.
  m.dimension, -- As in `measures`.
  m.name AS measure, -- As in `measures`.
  m.amount, -- As in `measures`.
  m.population, -- As in `measures`.
  m.value, -- As in `measures`.
  m.score, -- As in `measures`.
  m.weight, -- As in `measures`.
  v.policy, -- As in `all_revisions`.
  v.revision_id -- As in `all_revisions`.
FROM all_revisions v
JOIN measure m ON m.revision_id = v.revision_id;

-- `rule_results` for each of `all_revisions`.
CREATE VIEW all_rule_results AS SELECT
  v.revision, -- As in `all_revisions`.
  v.label, -- As in `all_revisions`.
  r.rule, -- As in `rule_results`.
  r.dimension, -- As in `rule_results`.
  r.outcome, -- As in `rule_results`.
  r.findings, -- As in `rule_results`.
  r.amount, -- As in `rule_results`.
  r.population, -- As in `rule_results`.
  r.rate, -- As in `rule_results`.
  r.points_lost, -- As in `rule_results`.
  v.revision_id -- As in `all_revisions`.
FROM all_revisions v
JOIN rule_result r ON r.revision_id = v.revision_id;

-- `findings` for each of `all_revisions`.
CREATE VIEW all_findings AS SELECT
  v.revision, -- As in `all_revisions`.
  v.label, -- As in `all_revisions`.
  r.rule, -- As in `findings`.
  r.dimension, -- As in `findings`.
  n.severity, -- As in `findings`.
  f.path, -- As in `findings`.
  n.line, -- As in `findings`.
  n.symbol, -- As in `findings`.
  n.message, -- As in `findings`.
  n.fingerprint, -- As in `findings`.
  f.module, -- As in `findings`.
  n.amount, -- As in `findings`.
  v.revision_id -- As in `all_revisions`.
FROM all_revisions v
CROSS JOIN shared_run u ON u.revision_id = v.revision_id AND u.name = 'finding'
CROSS JOIN shared_finding n ON n.row_id BETWEEN u.first_id AND u.last_id
JOIN rule_result r ON r.revision_id = v.revision_id AND r.seq = n.rule_id
JOIN shared_file f ON f.row_id = n.file_id
WHERE n.suppression IS NULL;

-- `files` for each of `all_revisions`.
CREATE VIEW all_files AS SELECT
  v.revision, -- As in `all_revisions`.
  v.label, -- As in `all_revisions`.
  f.path, -- As in `files`.
  f.language, -- As in `files`.
  f.role, -- As in `files`.
  f.module, -- As in `files`.
  f.lines, -- As in `files`.
  f.code_lines, -- As in `files`.
  f.status, -- As in `files`.
  v.revision_id -- As in `all_revisions`.
FROM all_revisions v
CROSS JOIN shared_run u ON u.revision_id = v.revision_id AND u.name = 'file'
CROSS JOIN shared_file f ON f.row_id BETWEEN u.first_id AND u.last_id;

-- `includes` for each of `all_revisions`.
CREATE VIEW all_includes AS SELECT
  v.revision, -- As in `all_revisions`.
  v.label, -- As in `all_revisions`.
  f.path, -- As in `includes`.
  i.line, -- As in `includes`.
  i.spelling, -- As in `includes`.
  coalesce(t.path, i.outside_target) AS target, -- As in `includes`.
  i.resolution, -- As in `includes`.
  i.guard, -- As in `includes`.
  v.revision_id -- As in `all_revisions`.
FROM all_revisions v
CROSS JOIN shared_run u ON u.revision_id = v.revision_id AND u.name = 'include'
CROSS JOIN shared_include i ON i.row_id BETWEEN u.first_id AND u.last_id
JOIN shared_file f ON f.row_id = i.file_id
LEFT JOIN shared_file t ON t.row_id = i.target_id;

-- `registrations` for each of `all_revisions`.
CREATE VIEW all_registrations AS SELECT
  v.revision, -- As in `all_revisions`.
  v.label, -- As in `all_revisions`.
  f.path, -- As in `registrations`.
  r.line, -- As in `registrations`.
  r.macro, -- As in `registrations`.
  r.via, -- As in `registrations`.
  r.kind, -- As in `registrations`.
  r.name, -- As in `registrations`.
  r.backend, -- As in `registrations`.
  r.device, -- As in `registrations`.
  r.layout, -- As in `registrations`.
  r.implementation, -- As in `registrations`.
  r.dtypes, -- As in `registrations`.
  r.guard, -- As in `registrations`.
  v.revision_id -- As in `all_revisions`.
FROM all_revisions v
CROSS JOIN shared_run u ON u.revision_id = v.revision_id AND u.name = 'registration'
CROSS JOIN shared_registration r ON r.row_id BETWEEN u.first_id AND u.last_id
JOIN shared_file f ON f.row_id = r.file;

-- `dependencies` for each of `all_revisions`.
CREATE VIEW all_dependencies AS SELECT
  v.revision, -- As in `all_revisions`.
  v.label, -- As in `all_revisions`.
  d.name, -- As in `dependencies`.
  f.path, -- As in `dependencies`.
  d.line, -- As in `dependencies`.
  d.mechanism, -- As in `dependencies`.
  d.url, -- As in `dependencies`.
  d.version, -- As in `dependencies`.
  d.revision AS pinned_revision, -- `revision` in `dependencies`.
  d.pin, -- As in `dependencies`.
  d.license, -- As in `dependencies`.
  d.guard, -- As in `dependencies`.
  v.revision_id -- As in `all_revisions`.
FROM all_revisions v
CROSS JOIN shared_run u ON u.revision_id = v.revision_id AND u.name = 'dependency'
CROSS JOIN shared_dependency d ON d.row_id BETWEEN u.first_id AND u.last_id
JOIN shared_file f ON f.row_id = d.file
WHERE NOT d.is_data;
