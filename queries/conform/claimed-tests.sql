-- id: claimed-tests
-- level: tests
-- title: Claimed tests exist
-- reason: A reviewer who reads of a hundred passing cases expects to find them.
WITH counted AS (
  SELECT c.operator_id, c.claim_id, c.claimed, min(f.fact_id) AS fact_id,
         coalesce(sum(f.value), 0) AS found, count(f.qualifier) > 0 AS is_lower_bound
  FROM (SELECT operator_id, claim_id, max(CAST(value AS INTEGER)) AS claimed
        FROM operator_claims WHERE kind = 'test_count' GROUP BY operator_id) c
  LEFT JOIN operator_facts f ON f.operator_id = c.operator_id AND f.kind = 'test_cases'
  GROUP BY c.operator_id)
SELECT operator_id, 'number of tests' AS aspect,
  CASE WHEN found >= claimed THEN 'ok' WHEN is_lower_bound THEN 'unknown' ELSE 'violation' END AS status,
  claim_id, fact_id,
  format('the design claims %d test cases and %s%d exist', claimed, iif(is_lower_bound, 'at least ', ''), found) AS message
FROM counted
UNION ALL
SELECT c.operator_id, 'test ' || c.subject, iif(f.fact_id IS NULL, 'violation', 'ok'), c.claim_id, min(f.fact_id),
       format(iif(f.fact_id IS NULL, 'the design names the test %s, which does not exist', '%s exists'), c.subject)
FROM operator_claims c
LEFT JOIN operator_facts f ON f.operator_id = c.operator_id AND f.kind = 'test' AND f.subject = c.subject
WHERE c.kind = 'test' GROUP BY c.claim_id;
