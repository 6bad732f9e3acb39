-- id: precision
-- level: detail
-- title: Intermediate precision and rounding
-- reason: A narrower intermediate type or another rounding mode changes the results.
WITH widened AS (
  SELECT c.*, o.shows_kernel, o.has_api,
    (SELECT min(fact_id) FROM operator_facts f
     WHERE f.operator_id = c.operator_id AND f.kind = 'trait' AND f.value = 'cast') AS cast_at,
    (SELECT min(fact_id) FROM operator_facts f WHERE f.operator_id = c.operator_id
       AND f.kind = 'named_dtype' AND f.layer = 'kernel' AND f.value = c.value) AS type_at,
    EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = c.operator_id
              AND f.kind IN ('form', 'scalar_loop') AND f.value IS NOT 'queues') AS may_convert_scalars
  FROM operator_claims c JOIN operator_folders o USING (operator_id) WHERE c.kind = 'precision')
SELECT operator_id, 'intermediate precision' AS aspect,
  CASE WHEN cast_at IS NOT NULL AND type_at IS NOT NULL THEN 'ok'
       WHEN NOT shows_kernel OR (type_at IS NOT NULL AND may_convert_scalars) THEN 'unknown'
       WHEN is_firm AND NOT has_api THEN 'violation' ELSE 'warning' END AS status,
  claim_id, coalesce(cast_at, type_at) AS fact_id,
  format(iif(cast_at IS NOT NULL AND type_at IS NOT NULL, 'the kernel casts to %s',
             'the design computes in %s, and no cast to it was found in the kernel'), value) AS message
FROM widened
UNION ALL
SELECT c.operator_id, 'rounding ' || c.value,
  CASE WHEN max(f.value = c.value) THEN 'ok' WHEN NOT o.shows_kernel THEN 'unknown'
       WHEN c.is_firm THEN 'violation' ELSE 'warning' END,
  c.claim_id, coalesce(min(f.fact_id) FILTER (WHERE f.value = c.value), max(f.fact_id)),
  format('the design rounds with %s; the kernel uses %s', c.value,
         coalesce(group_concat(f.subject, ', '), 'no rounding mode'))
FROM operator_claims c JOIN operator_folders o USING (operator_id)
LEFT JOIN operator_facts f ON f.operator_id = c.operator_id AND f.kind = 'rounding'
WHERE c.kind = 'rounding' GROUP BY c.claim_id;
