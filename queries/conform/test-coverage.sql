-- id: test-coverage
-- level: tests
-- title: Tests cover the designed dtypes, shapes and edge cases
-- reason: What no test names is not tested. Tests are read as text, so a gap is only a warning.
WITH tested AS MATERIALIZED (
  SELECT operator_id, min(fact_id) AS fact_id,
         max(CAST(value AS INTEGER)) FILTER (WHERE kind = 'tested_rank') AS rank,
         max(kind = 'tested_dtype') AS names_dtypes
  FROM operator_facts WHERE kind IN ('test_cases', 'tested_dtype', 'tested_rank') GROUP BY operator_id),
dtypes AS (
  SELECT c.operator_id, c.value, min(c.claim_id) AS claim_id, t.fact_id,
         EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = c.operator_id
                   AND f.kind = 'tested_dtype' AND f.value = c.value) AS is_tested
  FROM operator_claims c JOIN tested t USING (operator_id)
  WHERE c.kind = 'dtype' AND c.value != '*' AND t.names_dtypes GROUP BY c.operator_id, c.value),
cases AS (
  SELECT operator_id, value, claim_id FROM operator_claims WHERE kind = 'scenario' AND value = 'empty'
  UNION ALL
  SELECT operator_id, 'unaligned', NULL FROM operator_folders WHERE has_design AND has_kernel)
SELECT operator_id, 'tested dtypes' AS aspect, iif(min(is_tested), 'ok', 'warning') AS status,
  coalesce(min(claim_id) FILTER (WHERE NOT is_tested), min(claim_id)) AS claim_id, fact_id,
  coalesce('no test names ' || group_concat(value, ', ') FILTER (WHERE NOT is_tested),
           'the tests name every designed dtype') AS message
FROM dtypes GROUP BY operator_id
UNION ALL
SELECT c.operator_id, 'tested case ' || c.value, iif(f.fact_id IS NULL, 'warning', 'ok'), c.claim_id,
       coalesce(f.fact_id, t.fact_id),
       format('%s test has an %s shape', iif(f.fact_id IS NULL, 'no', 'a'), c.value)
FROM cases c JOIN tested t USING (operator_id)
LEFT JOIN operator_facts f ON f.operator_id = c.operator_id AND f.kind = 'tested_case' AND f.value = c.value
WHERE t.rank IS NOT NULL
UNION ALL
SELECT operator_id, 'tested ranks', iif(t.rank >= max(CAST(c.value AS INTEGER)), 'ok', 'warning'), c.claim_id, t.fact_id,
       format('the design goes up to rank %s and the tests up to rank %d', c.value, t.rank)
FROM operator_claims c JOIN tested t USING (operator_id)
WHERE c.kind = 'rank' AND t.rank IS NOT NULL GROUP BY operator_id
UNION ALL
SELECT operator_id, 'tests', 'unknown', min(claim_id), NULL, 'this folder has no tests to compare with the design'
FROM operator_claims WHERE kind = 'dtype' AND operator_id NOT IN (SELECT operator_id FROM tested)
GROUP BY operator_id;
