-- id: scenarios
-- level: flesh
-- title: Named scenarios
-- reason: A scenario that the design names must have code that serves it.
WITH claimed AS (
  SELECT c.*, o.shows_kernel AND o.shows_tiling AS is_visible, o.has_api,
    coalesce(
      (SELECT min(fact_id) FROM operator_facts f
       WHERE f.operator_id = c.operator_id AND f.kind = 'scenario' AND f.value = c.value),
      (SELECT min(fact_id) FROM operator_facts f WHERE f.operator_id = c.operator_id AND c.value = 'unaligned'
         AND f.kind IN ('copy', 'rounding_up') AND f.value IN ('padded', 'length'))) AS served_by,
    (SELECT min(fact_id) FROM operator_facts f WHERE f.operator_id = c.operator_id AND c.value = 'empty'
       AND f.kind = 'empty_case' AND f.value = 'handled') AS handled_by,
    (SELECT min(fact_id) FROM operator_facts f WHERE f.operator_id = c.operator_id
       AND f.kind IN ('empty_case', 'trait') AND (c.value, f.value) IN (VALUES ('empty', 'rejected'), ('deterministic', 'atomic'))
    ) AS denied_by,
    EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = c.operator_id
              AND f.kind = 'trait' AND f.value = 'strides') AS has_strides
  FROM operator_claims c JOIN operator_folders o USING (operator_id) WHERE c.kind = 'scenario')
SELECT operator_id, 'scenario ' || value AS aspect,
  CASE WHEN served_by IS NOT NULL THEN 'ok'
       WHEN denied_by IS NOT NULL THEN iif(value = 'empty' AND is_firm AND handled_by IS NULL, 'violation', 'warning')
       WHEN handled_by IS NOT NULL THEN 'ok'
       WHEN NOT is_visible OR value IN ('empty', 'deterministic') OR (value = 'broadcast' AND has_strides) THEN 'unknown'
       ELSE 'warning' END AS status,
  claim_id, coalesce(served_by, denied_by, handled_by) AS fact_id,
  CASE WHEN served_by IS NULL AND denied_by IS NOT NULL
         THEN iif(value = 'empty', 'the design supports empty tensors, and the tiling fails on them',
                  'the kernel adds atomically, so the order of its sums may vary')
       WHEN coalesce(served_by, handled_by) IS NOT NULL THEN 'the code provides for it'
       ELSE format('no code for the %s case was found', value) END AS message
FROM claimed;
