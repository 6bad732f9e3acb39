-- id: attributes
-- level: flesh
-- title: Defaults, types and presence
-- reason: A caller who leaves a parameter out gets the code's default, not the design's.
WITH spelled AS MATERIALIZED (
  SELECT c.operator_id, c.claim_id, c.kind, c.subject, c.is_firm, c.value AS designed, f.value AS coded,
         f.fact_id, f.layer,
         replace(replace(trim(replace(c.value, 'dt_', ''), '[]'), 'true', '1'), 'false', '0') AS a,
         replace(replace(trim(replace(f.value, 'dt_', ''), '[]'), 'true', '1'), 'false', '0') AS b
  FROM operator_claims c
  LEFT JOIN operator_facts f ON f.operator_id = c.operator_id AND f.kind = c.kind AND f.slot = c.slot
  WHERE c.kind IN ('default', 'type', 'presence')),
compared AS (
  SELECT *, CASE
    WHEN coded IS NULL THEN 'unknown'
    WHEN a = b OR coded = 'dynamic' OR (a LIKE 'float%' AND b LIKE 'float%') THEN 'ok'
    -- An enumerator's name and its number cannot be compared.
    WHEN kind = 'default' AND (a GLOB '[a-z]*') != (b GLOB '[a-z]*') THEN 'unknown'
    WHEN kind = 'type' AND EXISTS (SELECT 1 FROM spelled other WHERE other.operator_id = spelled.operator_id
      AND other.subject = spelled.subject AND other.kind = 'type' AND other.a = other.b) THEN 'ok'
    ELSE 'differs' END AS outcome
  FROM spelled),
chosen AS (
  SELECT *, max(outcome = 'ok') OVER (PARTITION BY claim_id) AS some_agree,
         row_number() OVER (PARTITION BY operator_id, kind, subject
                            ORDER BY outcome = 'differs' DESC, outcome = 'ok' DESC, fact_id) AS rank
  FROM compared)
SELECT operator_id, kind || ' of ' || subject AS aspect,
  CASE WHEN outcome != 'differs' THEN outcome
       WHEN is_firm AND NOT o.design_follows_api AND NOT (some_agree AND (kind != 'default' OR layer = 'prototype'))
         THEN 'violation' ELSE 'warning' END AS status,
  claim_id, fact_id,
  CASE WHEN coded IS NULL THEN 'the code declares no default to compare with'
       WHEN outcome = 'ok' THEN format('the %s has %s', layer, coded)
       ELSE format('the design says %s and the %s has %s', designed, layer, coded) END AS message
FROM chosen JOIN operator_folders o USING (operator_id)
WHERE rank = 1 AND (coded IS NOT NULL OR kind = 'default');
