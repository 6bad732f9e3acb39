CREATE TABLE IF NOT EXISTS rule_result (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  rule TEXT NOT NULL, dimension TEXT NOT NULL, severity TEXT NOT NULL, title TEXT, unit TEXT,
  reason TEXT, remedy TEXT, status TEXT NOT NULL, about_history INTEGER NOT NULL,
  outcome TEXT NOT NULL, missing_input TEXT, findings INTEGER, suppressed INTEGER, amount REAL,
  population REAL, rate REAL, half_rate REAL, weight REAL, penalty REAL, points_lost REAL, gain REAL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

-- rule_id is the seq of a rule_result. identity is NULL where it equals the symbol.
CREATE TABLE IF NOT EXISTS finding (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  rule_id INTEGER NOT NULL, severity TEXT NOT NULL, file_id INTEGER NOT NULL, line INTEGER NOT NULL,
  symbol TEXT, message TEXT, fingerprint TEXT NOT NULL, identity TEXT, amount REAL NOT NULL,
  cause TEXT, commit_id TEXT, suppression TEXT, suppressed_at TEXT,
  PRIMARY KEY (revision_id, rule_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS score (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  dimension TEXT NOT NULL, weight REAL NOT NULL, effective_weight REAL NOT NULL, score REAL,
  burden REAL, coverage REAL, burden_for_9 REAL, burden_for_7 REAL, burden_for_5 REAL,
  question TEXT, undecidable TEXT,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS module_score (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  module TEXT NOT NULL, dimension TEXT NOT NULL, score REAL, coverage REAL, total REAL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

-- What each rule measured, and what that cost.
CREATE VIEW rule_results AS SELECT
  rule, -- The rule's id.
  dimension, -- The dimension that it belongs to.
  severity, -- That of its findings, unless one says otherwise.
  title, -- What its findings are.
  unit, -- What its population counts.
  reason, -- Why it matters.
  remedy, -- What to do.
  status, -- scored or advisory.
  about_history, -- Whether it judges commits, owners or age. Such findings never gate.
  outcome, -- measured, not_applicable (nothing to examine) or unavailable (its input is missing).
  missing_input, -- Why it is unavailable.
  findings, -- How many it has, without the suppressed.
  suppressed, -- How many were suppressed.
  amount, -- How much of the population is at fault.
  population, -- How much it examined.
  rate, -- amount / population.
  half_rate, -- The rate at which the penalty is a half.
  weight, -- Within its dimension; 0 if it is not scored.
  penalty, -- rate / (rate + half_rate).
  points_lost, -- Its share of what the dimension lacks to 10.
  gain, -- What the total would rise by with none of its findings.
  seq AS rule_id -- A key within the revision.
FROM rule_result WHERE revision_id = (SELECT id FROM shown_revision);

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
  n.file_id -- Of the file.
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
CREATE VIEW scores AS SELECT
  dimension, -- architecture, abstraction, quality, tests, dependencies or docs.
  weight, -- Its nominal weight, as a fraction.
  effective_weight, -- Its weight among the dimensions that could be measured.
  score, -- From 0 to 10; NULL if no rule could measure it.
  burden, -- The weighted mean of its rules' penalties.
  coverage, -- The share of its scored rules' weight that could be measured.
  burden_for_9, -- The burden that scores 9: the benchmark's best tenth.
  burden_for_7, -- The burden that scores 7: the benchmark's median.
  burden_for_5, -- The burden that scores 5: the benchmark's worst tenth.
  question, -- What it asks.
  undecidable -- What static reading cannot decide.
FROM score WHERE revision_id = (SELECT id FROM shown_revision);

-- The same arithmetic over each module's own findings and populations.
CREATE VIEW module_scores AS SELECT
  module, -- A module with C-family source.
  dimension, -- As in `scores`.
  score, -- As in `scores`.
  coverage, -- As in `scores`.
  total -- The module's weighted total, the same in its six rows.
FROM module_score WHERE revision_id = (SELECT id FROM shown_revision);
