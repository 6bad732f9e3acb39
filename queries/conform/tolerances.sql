-- id: tolerances
-- level: tests
-- title: Test tolerances
-- reason: A test that is looser than the design passes results that the design would refuse.
WITH used AS MATERIALIZED (
  SELECT f.*, CAST(f.value AS REAL) AS allowed FROM operator_facts f
  WHERE f.kind = 'tolerance'
    -- An operator that compares numbers has tolerances among its own parameters.
    AND NOT EXISTS (SELECT 1 FROM operator_facts p WHERE p.operator_id = f.operator_id
                      AND p.kind = 'parameter' AND p.subject = f.symbol)),
-- A tolerance that names no dtype is held against the loosest of the operator's.
applied AS (
  SELECT fact_id, subject AS dtype FROM used WHERE subject IS NOT NULL
  UNION
  SELECT u.fact_id, d.value FROM used u JOIN operator_facts d USING (operator_id)
  WHERE u.subject IS NULL AND d.kind IN ('dtype', 'tested_dtype') AND d.value IN ('float16', 'float32', 'bfloat16')
  UNION
  SELECT u.fact_id, c.subject FROM used u JOIN operator_claims c USING (operator_id)
  WHERE u.subject IS NULL AND c.kind = 'tolerance'),
limits AS (
  SELECT u.*, a.dtype, c.claim_id, coalesce(CAST(c.value AS REAL),
    (SELECT json_extract(value, '$.tolerances.' || a.dtype) FROM settings WHERE key = 'conform')) AS most
  FROM applied a JOIN used u USING (fact_id)
  LEFT JOIN operator_claims c ON c.claim_id = (
    SELECT claim_id FROM (
      SELECT claim_id, d.qualifier IS u.qualifier AS is_same_kind, CAST(d.value AS REAL) AS stated
      FROM operator_claims d WHERE d.operator_id = u.operator_id AND d.kind = 'tolerance' AND d.subject = a.dtype)
    ORDER BY is_same_kind DESC, stated DESC LIMIT 1)),
loosest AS (
  SELECT operator_id, fact_id, subject, symbol, dtype, allowed, claim_id, max(most) AS most,
         count(*) > count(most) AS has_unlimited_dtype
  FROM limits GROUP BY fact_id HAVING max(most) IS NOT NULL)
SELECT operator_id, 'tolerance' || coalesce(' for ' || subject, '') AS aspect,
  CASE WHEN allowed <= most THEN 'ok'
       -- A name such as score_rtol may bound something other than the output's error.
       WHEN has_unlimited_dtype OR (subject IS NULL AND symbol GLOB '*_*') THEN 'warning'
       ELSE 'violation' END AS status,
  claim_id, fact_id,
  format('the test allows %g; %s for %s is %g', allowed,
         iif(claim_id IS NULL, 'the usual limit', 'the design''s limit'), dtype, most) AS message,
  max(allowed - most) AS excess
FROM loosest GROUP BY operator_id, subject
UNION ALL
-- Integers and booleans have no rounding to forgive.
SELECT operator_id, 'tolerance', 'warning', NULL, fact_id,
       format('the test allows %g, and the operator has no floating-point dtype', allowed), max(allowed)
FROM used u JOIN operator_folders o USING (operator_id)
WHERE allowed > (SELECT json_extract(value, '$.tolerances.float16') FROM settings WHERE key = 'conform')
  AND o.is_declared AND fact_id NOT IN (SELECT fact_id FROM loosest) AND NOT EXISTS (
    SELECT 1 FROM operator_facts d WHERE d.operator_id = u.operator_id AND d.kind = 'dtype'
      AND d.layer != 'prototype' AND d.value NOT GLOB '*int*' AND d.value != 'bool')
GROUP BY operator_id;
