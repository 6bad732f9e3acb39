-- id: compute-unit
-- level: skeleton
-- title: Compute unit
-- reason: An operator written for another unit than the designed one took the wrong direction.
WITH claimed AS (
  SELECT c.*, o.shows_kernel, o.has_kernel, o.has_api,
    (SELECT min(fact_id) FROM operator_facts f WHERE f.operator_id = c.operator_id
       AND f.kind IN ('unit', 'compute') AND iif(f.kind = 'unit', f.value, 'vector') = c.value) AS same,
    (SELECT min(fact_id) FROM operator_facts f WHERE f.operator_id = c.operator_id AND f.kind = 'unit'
       AND f.value = 'cube' AND c.value = 'vector' AND NOT EXISTS (
         SELECT 1 FROM operator_claims d WHERE d.operator_id = c.operator_id AND d.kind = 'unit' AND d.value = 'cube')
    ) AS cube,
    (SELECT min(fact_id) FROM operator_facts f WHERE f.operator_id = c.operator_id
       AND f.kind IN ('compute', 'scalar_loop')) AS instead
  FROM operator_claims c JOIN operator_folders o USING (operator_id) WHERE c.kind = 'unit'),
judged AS (
  SELECT *, CASE
    WHEN cube IS NOT NULL THEN 'differs' WHEN same IS NOT NULL THEN 'ok'
    WHEN value = 'cpu' THEN iif(has_kernel AND NOT has_api AND NOT EXISTS (SELECT 1 FROM operator_facts f
      WHERE f.operator_id = claimed.operator_id AND f.kind = 'layer' AND f.value = 'cpu'), 'differs', 'unknown')
    WHEN value = 'cube' AND has_kernel AND EXISTS (SELECT 1 FROM operator_facts f
      WHERE f.operator_id = claimed.operator_id AND f.kind = 'form' AND f.value = 'template') THEN 'differs'
    WHEN shows_kernel AND (value = 'cube' OR instead IS NOT NULL) THEN 'differs' ELSE 'unknown' END AS outcome
  FROM claimed)
SELECT operator_id, 'compute unit ' || value AS aspect,
  iif(outcome = 'differs', iif(is_firm, 'violation', 'warning'), outcome) AS status,
  claim_id, coalesce(cube, same, instead) AS fact_id,
  CASE WHEN outcome = 'ok' THEN format('the code uses the %s unit', value)
       WHEN outcome = 'unknown' THEN 'the code in this folder does not show the unit'
       WHEN cube IS NOT NULL THEN 'the design names only the vector unit, and the kernel uses the cube unit'
       ELSE format('the design names the %s unit, and no code uses it', value) END AS message,
  'grave' AS weight
FROM judged;
