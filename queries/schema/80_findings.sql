-- rule_id is the seq of a rule_result. identity is NULL where it equals the symbol.
FACTS finding OF revision KEY (rule_id, seq) (
  rule_id REFERENCES rule_result NOT NULL, severity TEXT NOT NULL,
  file_id REFERENCES file NOT NULL, line INTEGER NOT NULL, symbol TEXT, message TEXT,
  fingerprint TEXT NOT NULL, identity TEXT, amount REAL NOT NULL, cause TEXT, commit_id TEXT,
  suppression TEXT, suppressed_at TEXT, stake REAL,
);

-- What each rule measured, and what that cost.
FACTS rule_result OF revision UNSHARED VIEW rule_results (
  rule TEXT NOT NULL, -- The rule's id.
  dimension TEXT NOT NULL, -- The dimension that it belongs to.
  severity TEXT NOT NULL, -- That of its findings, unless one says otherwise.
  title TEXT, -- What its findings are.
  unit TEXT, -- What its population counts.
  reason TEXT, -- Why it matters.
  remedy TEXT, -- What to do.
  status TEXT NOT NULL, -- scored or advisory.
  about_history INTEGER NOT NULL, -- Whether it judges commits, owners or age. Such findings never gate.
  outcome TEXT NOT NULL, -- measured, not_applicable (nothing to examine) or unavailable (its input is missing).
  missing_input TEXT, -- Why it is unavailable.
  findings INTEGER, -- How many it has, without the suppressed.
  suppressed INTEGER, -- How many were suppressed.
  amount REAL, -- How much of the population is at fault.
  population REAL, -- How much it examined.
  rate REAL, -- amount / population.
  half_rate REAL, -- The rate at which its findings alone would bring their measure down to 5; NULL if that cannot be told.
  weight REAL, -- That of its measure within the dimension; 0 if it has none.
  penalty REAL, -- The share of its measure's ten points that its findings cost.
  points_lost REAL, -- Its share of what the dimension lacks to 10.
  gain REAL, -- What the total would rise by with none of its findings.
  rule_id = rule_result.seq, -- A key within the revision.
  measure TEXT, -- The measure that its findings are evidence of; NULL if they cost no points.
  harm REAL, -- From 1 to 10 if its errors and warnings are `risks`, else NULL.
);

-- A row for each occurrence, strengths among them, without the suppressed.
CREATE VIEW findings AS SELECT
  r.rule, -- The rule's id.
  r.dimension, -- The rule's dimension.
  n.severity, -- error, warning, note or strength.
  f.path, -- A file of this revision.
  n.line, -- The line in it.
  n.symbol, -- The C++, CMake or Python name, a document's name or heading, or a commit's id.
  n.message, -- What is the matter.
  n.fingerprint, -- Unique in the revision; it holds no line number.
  f.module, -- The file's module.
  n.amount, -- How much of the rule's population it stands for.
  coalesce(n.identity, n.symbol) AS identity, -- What a diff knows it by, beside its rule and file.
  n.cause, -- The same for findings that one fix would mend.
  n.commit_id, -- The commit that it is about, if any.
  n.file_id, -- Of the file.
  f.purpose, -- The file's purpose.
  n.stake -- The harm as its rule judges it, for `headlines`; NULL if the severity alone says.
FROM rule_result r
CROSS JOIN finding n ON r.revision_id = n.revision_id AND r.seq = n.rule_id
CROSS JOIN file f ON f.revision_id = n.revision_id AND f.seq = n.file_id
WHERE r.revision_id = (SELECT id FROM shown_revision) AND n.suppression IS NULL;

-- The findings that assay.toml or a comment accepts. They do not count in the scores.
CREATE VIEW suppressed_findings AS SELECT
  r.rule, -- As in `findings`.
  r.dimension, -- As in `findings`.
  n.severity, -- As in `findings`.
  f.path, -- As in `findings`.
  n.line, -- As in `findings`.
  n.symbol, -- As in `findings`.
  n.message, -- As in `findings`.
  n.fingerprint, -- As in `findings`.
  n.suppression AS reason, -- The reason that was given.
  n.suppressed_at -- Where it was given, as file:line.
FROM rule_result r
CROSS JOIN finding n ON r.revision_id = n.revision_id AND r.seq = n.rule_id
CROSS JOIN file f ON f.revision_id = n.revision_id AND f.seq = n.file_id
WHERE r.revision_id = (SELECT id FROM shown_revision) AND n.suppression IS NOT NULL;

-- Always six rows.
FACTS score OF revision UNSHARED VIEW scores (
  dimension TEXT NOT NULL, -- architecture, abstraction, quality, tests, dependencies or docs.
  weight REAL NOT NULL, -- Its nominal weight, as a fraction.
  effective_weight REAL NOT NULL, -- Its weight among the dimensions that could be measured.
  score REAL, -- From 0 to 10; NULL if under half of it could be measured.
  burden REAL, -- The weighted mean of its measures' penalties, each a tenth of what the measure lacks to 10.
  coverage REAL, -- The share of its measures' weight that could be measured.
  burden_for_9 REAL, -- The burden that scores 9.
  burden_for_7 REAL, -- The burden that scores 7: the benchmark's median.
  burden_for_5 REAL, -- The burden that scores 5.
  question TEXT, -- What it asks.
  undecidable TEXT, -- What static reading cannot decide.
  low REAL, -- The lower end of the score's 90% interval, from resampling folders.
  high REAL, -- The upper end.
  missing TEXT, -- What could not be measured, and why.
);

-- The same arithmetic over each module's own files. Weighted by `lines`, the modules average to the whole.
FACTS module_score OF revision UNSHARED VIEW module_scores (
  module TEXT NOT NULL, -- A module with core code.
  dimension TEXT NOT NULL, -- As in `scores`.
  score REAL, -- As in `scores`; NULL if the module has nothing of its own to measure.
  coverage REAL, -- The share of the measures' weight that is the module's own. For the rest it takes the whole's scores.
  total REAL, -- The module's weighted total, the same in its six rows.
  lines INTEGER, -- Its lines of core code, without those of the modules within it.
);
