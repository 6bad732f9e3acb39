-- The C-family files of the project's own product, which alone are scored.
CREATE VIEW core_files AS SELECT
  path, -- As in `files`.
  module, -- As in `files`.
  code_lines, -- As in `files`.
  is_header, -- As in `files`.
  file_id -- As in `files`.
FROM files WHERE role = 'source' AND coalesce(purpose, 'core') = 'core' AND code_lines > 0;

-- The findings in core code that a measure may charge for.
CREATE VIEW measure_findings AS SELECT
  r.measure, -- The measure that their rule is evidence of.
  n.rule, -- As in `findings`.
  n.path, -- As in `findings`.
  n.line, -- As in `findings`.
  n.symbol, -- As in `findings`.
  n.amount, -- As in `findings`.
  CASE n.severity WHEN 'error' THEN 60 WHEN 'warning' THEN 40 ELSE 20 END AS nominal_lines, -- The lines that it stands for where it has no extent of its own.
  n.file_id -- As in `findings`.
FROM rule_results r CROSS JOIN findings n USING (rule)
WHERE r.measure NOT NULL AND n.severity <> 'strength' AND coalesce(n.purpose, 'core') = 'core';

-- The inputs and expected outputs of tests, and tests in a language that assay does not read.
CREATE VIEW test_data AS
SELECT
  path, -- A file with the role other, in a folder of tests.
  lines, -- As in `files`.
  file_id -- As in `files`.
FROM files
WHERE role = 'other' AND lines > 0 AND purpose NOT IN ('example', 'benchmark')
  AND (path GLOB '*[Tt]est*/*' OR path GLOB '*TEST*/*') AND path NOT GLOB '*[a-su-z]test*/*';

-- The files of tests, with how much of each does its work.
CREATE VIEW working_tests AS
WITH blamed AS MATERIALIZED (
  SELECT file_id, rule, line FROM findings
  WHERE rule IN ('skipped-test', 'test-without-assertion', 'unbuilt-test')
), idle AS MATERIALIZED (
  SELECT file_id, total(end_line - line + 1) AS lines
  FROM (SELECT DISTINCT file_id, line, end_line FROM tests
        WHERE file_id IN (SELECT file_id FROM blamed)
          AND (skip = 'always' AND file_id IN (SELECT file_id FROM blamed WHERE rule = 'skipped-test')
               OR (file_id, line) IN (SELECT file_id, line FROM blamed)))
  GROUP BY file_id
), cases AS MATERIALIZED (SELECT file_id, count(*) AS tests FROM tests GROUP BY file_id)
SELECT
  f.path, -- A C-family, Python or shell file with the role test, outside examples and benchmarks.
  coalesce(f.code_lines, f.lines) AS lines, -- Its lines of code.
  c.tests, -- Its rows in `tests`; NULL for a helper.
  iif(f.file_id IN (SELECT file_id FROM blamed WHERE rule = 'unbuilt-test'), 0, max(0, 1 - coalesce(2 * i.lines / coalesce(f.code_lines, f.lines), 0))) AS share, -- The share of its lines that work. A test that never runs or asserts nothing takes away twice its own, and an unbuilt file has none.
  f.file_id -- As in `files`.
FROM files f LEFT JOIN idle i USING (file_id) LEFT JOIN cases c USING (file_id)
WHERE f.role = 'test' AND f.purpose NOT IN ('example', 'benchmark')
  AND (f.code_lines NOT NULL OR f.language IN ('python', 'shell') AND f.lines NOT NULL);

-- The third parties that the scores count, each once by its weakest pin: those that the build fetches,
-- copies or cannot do without. With fewer than three there are no rows.
CREATE VIEW judged_dependencies AS
WITH graded AS (
  SELECT name, iif(pin = 'branch', coalesce(pin_path, path), path) AS path,
         iif(pin = 'branch', coalesce(pin_line, line), line) AS line, pin,
         CASE WHEN pin = 'system' THEN name IN (SELECT name FROM dependencies WHERE checks_version)
              WHEN pin = 'vendored' THEN version NOT NULL ELSE pin <> 'branch' END AS has_version,
         CASE pin WHEN 'branch' THEN 0 WHEN 'url' THEN 1 WHEN 'vendored' THEN 2 WHEN 'tag' THEN 4
                  WHEN 'system' THEN 5 ELSE 3 END AS rank
  FROM (SELECT * FROM dependencies WHERE is_reached IS NOT 0 AND pin NOT IN ('system', 'unknown')
        UNION ALL SELECT * FROM required_packages)
), placed AS (
  SELECT g.*, f.file_id, row_number() OVER (PARTITION BY g.name ORDER BY g.rank, g.path, g.line) AS place
  FROM graded g CROSS JOIN files f USING (path) WHERE f.purpose NOT IN ('example', 'benchmark')
), counted AS (SELECT *, count(*) OVER () AS names FROM placed WHERE place = 1)
SELECT
  name, -- As in `dependencies`.
  path, -- Where it is declared, or where its branch is named.
  line, -- The line there.
  pin, -- As in `dependencies`.
  has_version, -- Whether a version, a commit or a least version is stated.
  name IN (SELECT n.symbol FROM rule_results r CROSS JOIN findings n USING (rule)
           WHERE r.dimension = 'dependencies' AND n.symbol NOT NULL AND r.status = 'scored'
             AND (r.measure NOT NULL OR r.harm NOT NULL)) AS is_faulty, -- Whether a scored rule blames it. It then counts only in the measures that it fails, so that adding it raises none.
  file_id -- As in `files`.
FROM counted WHERE names >= 3;

-- The shares that the scores are made of. A dimension's score is the weighted mean of its measures' scores.
FACTS measure OF revision UNSHARED VIEW measures (
  dimension TEXT NOT NULL, -- As in `scores`.
  name TEXT NOT NULL AS measure, -- The measure's id.
  amount REAL, -- The sum of the amounts in `measure_files`.
  population REAL, -- The sum of the populations there.
  value REAL, -- amount / population.
  score REAL, -- From 0 to 10; NULL if it was not measured.
  weight REAL NOT NULL, -- Within its dimension.
  low REAL, -- The lower end of the score's 90% interval.
  high REAL, -- The upper end.
  points_lost REAL, -- Its share of what the dimension lacks to 10.
  title TEXT, -- What the amount counts.
  unit TEXT, -- What the population counts.
  reason TEXT, -- Why it matters.
  remedy TEXT, -- What raises it.
  missing TEXT, -- Why it was not measured.
  about_history INTEGER NOT NULL, -- Whether it reads the history. Only a rule that assay.toml scores can.
  prior REAL NOT NULL, -- How many items at `value_for_7` join the population before it is scored.
  value_for_10 REAL, -- The value that scores 10. The score runs in straight lines between these five.
  value_for_9 REAL, -- The value that scores 9: the benchmark's best tenth.
  value_for_7 REAL, -- The value that scores 7: the benchmark's middle.
  value_for_5 REAL, -- The value that scores 5: the benchmark's worst tenth.
  value_for_0 REAL, -- The value that scores 0.
  measure_id = measure.seq, -- A key within the revision.
);

-- What each file adds to each measure.
FACTS measure_file OF revision VIEW measure_files (
  dimension = measure_id.dimension, -- As in `measures`.
  measure = measure_id.name, -- As in `measures`.
  path = file_id.path, -- The file.
  amount REAL NOT NULL, -- Its part of the measure's amount.
  population REAL NOT NULL, -- Its part of the population.
  line INTEGER, -- Of the place in it that costs most, if the measure names one.
  symbol TEXT, -- What stands there.
  module = file_id.module, -- The file's module.
  measure_id REFERENCES measure NOT NULL, -- Joins `measures`.
  file_id REFERENCES file NOT NULL, -- Joins `files`.
);

-- What each file costs. A measure's lost points are shared out by what each file has at fault.
CREATE VIEW file_burdens AS
WITH faults AS (
  SELECT f.*, m.points_lost,
         max(0, iif(m.value_for_10 > m.value_for_0, m.value_for_10 * f.population - f.amount, f.amount)) AS fault
  FROM measure_files f JOIN measures m USING (measure_id) WHERE m.score NOT NULL
), shares AS (
  SELECT *, points_lost * fault / sum(fault) OVER (PARTITION BY measure_id) AS points FROM faults WHERE fault > 0
)
SELECT
  f.dimension, -- As in `measure_files`.
  f.measure, -- As in `measure_files`.
  f.path, -- As in `measure_files`.
  f.line, -- As in `measure_files`.
  f.symbol, -- As in `measure_files`.
  f.amount, -- As in `measure_files`.
  f.population, -- As in `measure_files`.
  f.points, -- What the dimension loses here.
  f.points * s.effective_weight AS total_points, -- What the total loses here.
  f.file_id -- As in `measure_files`.
FROM shares f JOIN scores s USING (dimension);

-- Shown through `revisions`.
FACTS verdict OF revision UNSHARED (
  policy TEXT NOT NULL, low REAL, high REAL, own_lines INTEGER NOT NULL, in_benchmark INTEGER NOT NULL,
);

-- Rare and grave findings, the most harmful first. They are listed, and not turned into points.
CREATE VIEW risks AS SELECT
  r.harm, -- From 1 to 10, as the policy ranks the rule.
  n.rule, -- As in `findings`.
  r.title, -- The rule's.
  n.path, -- As in `findings`.
  n.line, -- As in `findings`.
  n.symbol, -- As in `findings`.
  n.message, -- As in `findings`.
  n.fingerprint -- As in `findings`.
FROM rule_results r CROSS JOIN findings n USING (rule)
WHERE r.harm NOT NULL AND n.severity IN ('error', 'warning')
ORDER BY r.harm DESC, n.rule, coalesce(n.purpose, 'core') <> 'core', n.severity, n.stake DESC, n.path, n.line;
