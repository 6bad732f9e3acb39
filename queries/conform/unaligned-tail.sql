-- id: unaligned-tail
-- level: readiness
-- title: The tail that is not 32-byte aligned
-- reason: A copy of whole blocks drops the last elements unless the length was rounded up.
WITH copies AS (
  SELECT c.operator_id, min(c.fact_id) AS fact_id, min(c.fact_id) FILTER (WHERE c.value = 'padded') AS padded,
    o.shows_tiling,
    (SELECT min(fact_id) FROM operator_facts f
     WHERE f.operator_id = c.operator_id AND f.kind = 'rounding_up' AND f.value = 'length') AS rounded,
    EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = c.operator_id
              AND f.kind IN ('rounding_up', 'trait', 'scalar_loop')
              AND (f.kind != 'trait' OR f.value = 'alignment')) AS minds_alignment,
    EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = c.operator_id AND f.kind = 'count') AS takes_any_length
  FROM operator_facts c JOIN operator_folders o USING (operator_id)
  WHERE c.kind = 'copy' AND o.shows_kernel GROUP BY c.operator_id)
SELECT operator_id, 'unaligned tail' AS aspect,
  CASE WHEN coalesce(padded, rounded) IS NOT NULL THEN 'ok' WHEN NOT shows_tiling THEN 'unknown'
       WHEN minds_alignment OR NOT takes_any_length THEN 'warning' ELSE 'violation' END AS status,
  NULL AS claim_id, coalesce(padded, rounded, fact_id) AS fact_id,
  CASE WHEN padded IS NOT NULL THEN 'the kernel uses a padded copy'
       WHEN rounded IS NOT NULL THEN 'the length is rounded up to whole blocks'
       ELSE 'the kernel copies only whole 32-byte blocks, and no rounding up of the length was found' END AS message
FROM copies;
