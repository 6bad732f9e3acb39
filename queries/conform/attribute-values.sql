-- id: attribute-values
-- level: readiness
-- title: Default and negative attributes
-- reason: Hidden cases leave optional attributes out, and count axes from the end.
WITH attributes AS MATERIALIZED (
  SELECT p.operator_id, p.subject, p.slot, p.fact_id, p.qualifier AS position,
    (SELECT value FROM operator_facts d WHERE d.operator_id = p.operator_id AND d.kind = 'default'
       AND d.slot = p.slot AND d.layer = 'definition') AS default_value
  FROM operator_facts p WHERE p.kind = 'parameter' AND p.layer = 'definition' AND p.value = 'attribute'),
axes AS (
  SELECT a.*, r.fact_id AS read_at, r.qualifier AS stage, o.has_api,
    (SELECT min(fact_id) FROM operator_facts n WHERE n.operator_id = a.operator_id
       AND n.kind = 'negative_axis' AND n.value = r.qualifier) AS handled_at,
    (SELECT min(claim_id) FROM operator_claims c
     WHERE c.operator_id = a.operator_id AND c.kind = 'negative' AND c.slot = a.slot) AS claim_id
  FROM attributes a JOIN operator_folders o USING (operator_id)
  JOIN operator_facts r ON r.operator_id = a.operator_id AND r.kind = 'attribute_read' AND r.value = a.position
  WHERE o.shows_tiling AND lower(a.subject) IN ('axis', 'axes', 'dim', 'dims', 'dimension')
  GROUP BY a.fact_id, r.qualifier)
SELECT operator_id, 'negative ' || subject AS aspect,
  CASE WHEN count(handled_at) = count(*) THEN 'ok'
       -- The other stage may leave it to a helper.
       WHEN count(handled_at) > 0 THEN 'unknown'
       WHEN claim_id IS NOT NULL AND NOT has_api THEN 'violation' ELSE 'warning' END AS status,
  claim_id, coalesce(min(read_at) FILTER (WHERE handled_at IS NULL), min(handled_at)) AS fact_id,
  iif(count(handled_at) = count(*), format('a negative %s is looked for', subject),
      format('nothing in the %s turns a negative %s into a position',
             group_concat(stage, ' or the ') FILTER (WHERE handled_at IS NULL), subject)) AS message
FROM axes GROUP BY operator_id, slot
UNION ALL
SELECT a.operator_id, 'default of ' || a.subject, 'warning', NULL, a.fact_id,
       format('%s defaults to %s in the definition and to %s in the graph prototype', a.subject, a.default_value, d.value)
FROM attributes a JOIN operator_facts d USING (operator_id, slot)
WHERE d.kind = 'default' AND d.layer = 'prototype' AND d.value != a.default_value
  AND d.value NOT GLOB '[a-z]*' AND a.default_value NOT GLOB '[a-z]*'
UNION ALL
SELECT a.operator_id, 'default of ' || group_concat(a.subject, ', '), 'warning', NULL, min(a.fact_id),
       format('optional, and the definition gives no default: %s', group_concat(a.subject, ', '))
FROM attributes a JOIN operator_facts p USING (operator_id, slot)
WHERE p.kind = 'presence' AND p.layer = 'definition' AND p.value = 'optional' AND NOT EXISTS (
  SELECT 1 FROM operator_facts d WHERE d.operator_id = a.operator_id AND d.kind = 'default' AND d.slot = a.slot)
GROUP BY a.operator_id;
