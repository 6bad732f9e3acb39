-- What the scorecard tells: for each dimension up to three problems and one strength, from core
-- code, one for each cause and each symbol. A rule says what is at stake in a finding, and 1 is the
-- least that is worth a line; a second line of one rule needs 2. Reach then decides the order.
CREATE VIEW headlines AS
WITH usual (rule, stake) AS (
  -- For a finding with no stake of its own. The rules at 0 are mostly true and seldom acted on.
  VALUES ('little-test-code', 0), ('module-cycle', 2), ('stale-pin', 0),
         ('download-without-hash', 2), ('overridden-submodule', 2), ('skipped-test', 0),
         ('private-include', 0), ('header-cycle', 0), ('loose-tolerance', 0), ('test-without-assertion', 0),
         ('unchecked-gradient', 0), ('untested-class', 0), ('untested-device', 0),
         ('untested-kernel', 0), ('one-way-module', 0), ('twin-class', 0), ('central-dependencies', 0)
), staked AS (
  SELECT n.*, n.severity = 'strength' AS is_strength, r.findings AS rule_findings,
         coalesce(n.stake, u.stake, CASE n.severity WHEN 'error' THEN 4 WHEN 'note' THEN 0 ELSE 1 END) AS harm,
         count(*) OVER (PARTITION BY n.rule, coalesce(n.cause, n.fingerprint)) AS repeats
  FROM rule_results r CROSS JOIN findings n USING (rule) LEFT JOIN usual u USING (rule)
  WHERE coalesce(n.purpose, 'core') = 'core'
    -- An advisory rule is heard only when it calls a finding as grave as an error.
    AND (r.status = 'scored' OR n.severity = 'strength' OR n.stake >= 4)
), reached AS (
  -- Dependents, recent changes and repeats each add up to the harm once more.
  SELECT s.*, s.harm * (1 + coalesce((SELECT dependents / (dependents + 50.0) FROM file_metrics WHERE file_id = s.file_id), 0)
                          + coalesce((SELECT recent_commits / (recent_commits + 20.0) FROM file_histories
                                      WHERE file_id = s.file_id), 0)
                          + (s.repeats - 1) / (s.repeats + 9.0)) AS weight
  FROM staked s
  WHERE s.harm >= 1
), by_cause AS (
  SELECT *, row_number() OVER (PARTITION BY dimension, is_strength, coalesce(cause, fingerprint)
                               ORDER BY weight DESC, amount DESC, path, line, fingerprint) AS in_cause
  FROM reached
), by_symbol AS (
  -- Dependencies or names in a document that are cited at one line are mended together.
  SELECT *, row_number() OVER (PARTITION BY dimension, is_strength, file_id,
                                            iif(dimension IN ('dependencies', 'docs'), line, symbol)
                               ORDER BY weight DESC, amount DESC, line, fingerprint) AS in_symbol
  FROM by_cause WHERE in_cause = 1
), by_rule AS (
  SELECT *, row_number() OVER (PARTITION BY rule
                               ORDER BY weight DESC, amount DESC, path, line, fingerprint) AS in_rule
  FROM by_symbol WHERE in_symbol = 1
), ranked AS (
  SELECT *, row_number() OVER (PARTITION BY dimension, is_strength
                               ORDER BY weight / in_rule DESC, rule, in_rule) AS place
  FROM by_rule WHERE in_rule <= min(harm, 2)
)
SELECT
  dimension, -- As in `findings`.
  is_strength, -- Whether it is praise.
  place, -- From 1, among the dimension's problems or its strengths.
  rule, -- As in `findings`.
  severity, -- As in `findings`.
  path, -- As in `findings`.
  line, -- As in `findings`.
  symbol, -- As in `findings`.
  message, -- As in `findings`.
  iif(in_rule = 1 AND NOT is_strength,
      (SELECT substr(reason, 1, instr(reason || ' ', '. ')) FROM rule_results WHERE rule = ranked.rule),
      NULL) AS consequence, -- The first sentence of the rule's reason, for its first problem.
  repeats, -- The rule's findings in core code that share its cause, itself among them.
  rule_findings, -- All the findings of its rule.
  weight, -- The stake times the reach.
  fingerprint, -- As in `findings`.
  file_id -- As in `findings`.
FROM ranked WHERE place <= iif(is_strength, 1, 3);
