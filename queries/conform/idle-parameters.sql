-- id: idle-parameters
-- level: detail
-- title: Parameters that live in name only
-- reason: An attribute that nothing reads, or a tile as long as the whole input, only looks like a feature.
WITH attributes AS (
  SELECT p.operator_id, p.subject, p.fact_id,
    (SELECT min(claim_id) FROM operator_claims c
     WHERE c.operator_id = p.operator_id AND c.kind = 'parameter' AND c.slot = p.slot) AS claim_id,
    (SELECT min(fact_id) FROM operator_facts r
     WHERE r.operator_id = p.operator_id AND r.kind = 'attribute_read' AND r.value = p.qualifier) AS read_at,
    EXISTS (SELECT 1 FROM operator_facts r WHERE r.operator_id = p.operator_id
              AND r.kind IN ('attribute_read', 'borrowed', 'unread', 'trait') AND r.layer = 'host'
              AND (r.kind IN ('borrowed', 'unread') OR r.value IN ('*', 'library reads attributes')))
    OR NOT EXISTS (SELECT 1 FROM operator_facts r WHERE r.operator_id = p.operator_id
                     AND r.kind = 'part' AND r.value = 'tiling') AS may_be_read,
    EXISTS (SELECT 1 FROM operator_facts r WHERE r.operator_id = p.operator_id
              AND r.kind = 'part' AND r.value = 'shape inference') AS has_inference
  FROM operator_facts p
  WHERE p.kind = 'parameter' AND p.layer = 'definition' AND p.value = 'attribute'
    AND p.subject NOT IN (SELECT w.value FROM settings s, json_each(s.value, '$.words.compatibility_attributes') w WHERE s.key = 'conform')
    AND NOT EXISTS (
    SELECT 1 FROM operator_claims c WHERE c.operator_id = p.operator_id AND c.kind = 'unused' AND c.slot = p.slot)),
judged AS (
  SELECT *, CASE WHEN read_at IS NOT NULL THEN 'ok' WHEN may_be_read THEN 'unknown'
                 -- A dtype or a format may reach the code through the tensor that it describes.
                 WHEN claim_id IS NOT NULL AND has_inference AND NOT subject REGEXP '(?i)type|format|^tout$'
                   THEN 'violation'
                 ELSE 'warning' END AS status
  FROM attributes)
SELECT operator_id, 'use of ' || group_concat(subject, ', ') AS aspect, status, claim_id,
  min(coalesce(read_at, fact_id)) AS fact_id,
  format(CASE status WHEN 'ok' THEN 'the host reads %s'
                     WHEN 'unknown' THEN 'no read of %s was seen, but some reads could not be followed'
                     ELSE 'neither the tiling nor the shape inference reads %s' END,
         group_concat(subject, ', ')) AS message
FROM judged GROUP BY operator_id, status
UNION ALL
SELECT operator_id, 'field ' || group_concat(subject, ', '), 'warning', NULL, min(fact_id),
       format('the tiling data carries %s, which the kernel never uses', group_concat(subject, ', '))
FROM operator_facts f JOIN operator_folders USING (operator_id)
WHERE kind = 'idle_field' AND shows_kernel
  -- A switch or a mode usually reaches the kernel through the tiling key.
  AND NOT EXISTS (SELECT 1 FROM operator_facts t WHERE t.operator_id = f.operator_id AND t.kind = 'type'
    AND t.value IN ('bool', 'string') AND lower(replace(t.subject, '_', '')) = lower(replace(f.subject, '_', '')))
GROUP BY operator_id
UNION ALL
SELECT operator_id, 'tile size', iif(layer = 'host', 'violation', 'warning'), NULL, fact_id,
       format('%s is set to the whole length, %s, so a large input does not fit on chip', subject, value)
FROM operator_facts WHERE kind = 'whole_tile'
UNION ALL
SELECT operator_id, 'use of ' || group_concat(subject, ', '), 'warning', NULL, min(fact_id),
       format('the kernel binds %s and never reads or writes it', group_concat(subject, ', '))
FROM operator_facts JOIN operator_folders USING (operator_id)
WHERE kind = 'idle_tensor' AND shows_kernel GROUP BY operator_id;
