-- id: formats
-- level: flesh
-- title: Tensor formats
-- reason: A tensor in a format that the definition lacks is refused or converted.
WITH plain AS MATERIALIZED (
  SELECT j.value FROM settings s, json_each(s.value, '$.words.plain_formats') j WHERE s.key = 'conform'),
compared AS (
  SELECT c.operator_id, c.subject, c.value, c.claim_id, c.is_firm, min(f.fact_id) AS fact_id,
    CASE WHEN max(f.value = c.value) THEN 'served'
         WHEN EXISTS (SELECT 1 FROM operator_facts n WHERE n.operator_id = c.operator_id
                        AND n.kind = 'named_format' AND n.value = c.value AND n.layer IN ('api', 'cpu')) THEN 'served'
         WHEN max(f.value = '*') THEN 'hidden'
         WHEN c.value IN plain AND max(f.value IN plain) THEN 'as plain'
         ELSE 'unserved' END AS outcome
  FROM operator_claims c JOIN operator_facts f USING (operator_id, slot)
  WHERE c.kind = 'format' AND f.kind = 'format' GROUP BY c.claim_id
  UNION ALL
  SELECT f.operator_id, c.subject, f.value, min(c.claim_id),
         c.is_firm AND NOT EXISTS (SELECT 1 FROM operator_claims m WHERE m.operator_id = f.operator_id
                                     AND m.kind = 'mention' AND m.subject = f.value),
         f.fact_id, 'unpromised'
  FROM operator_facts f JOIN operator_claims c USING (operator_id, slot)
  WHERE f.kind = 'format' AND c.kind = 'format' AND f.value != '*' AND f.value NOT IN plain
  GROUP BY f.fact_id HAVING NOT max(c.value = f.value))
SELECT operator_id, 'formats of' || group_concat(DISTINCT ' ' || subject) AS aspect,
  CASE WHEN outcome = 'served' THEN 'ok' WHEN outcome = 'hidden' THEN 'unknown'
       WHEN outcome != 'as plain' AND is_firm THEN 'violation' ELSE 'warning' END AS status,
  min(claim_id) AS claim_id, fact_id,
  format(CASE outcome
    WHEN 'served' THEN 'registered:%s'
    WHEN 'hidden' THEN 'the list that would have%s could not be read'
    WHEN 'as plain' THEN 'the design names%s; the definition registers another plain layout'
    WHEN 'unserved' THEN 'the design promises%s, which the definition does not register'
    ELSE 'the definition registers%s, which the design does not list' END,
    group_concat(DISTINCT ' ' || value)) AS message
FROM compared GROUP BY operator_id, outcome;
