-- id: pipeline
-- level: skeleton
-- title: Synchronous or pipelined, on one core or several
-- reason: Speed that the design promised is part of the contract.
WITH buffers AS MATERIALIZED (
  SELECT operator_id, min(fact_id) FILTER (WHERE value = '1') AS single,
         min(fact_id) FILTER (WHERE value NOT IN ('1', '*')) AS double,
         min(fact_id) FILTER (WHERE value = '*') AS unresolved
  FROM operator_facts WHERE kind = 'buffers' GROUP BY operator_id),
claimed AS (
  SELECT c.*, single, double, unresolved, o.shows_kernel,
    (SELECT min(fact_id) FROM operator_facts f
     WHERE f.operator_id = c.operator_id AND f.kind = 'form' AND f.value = 'queues') AS queues,
    (SELECT count(DISTINCT value) FROM operator_claims d WHERE d.operator_id = c.operator_id
       AND d.kind = 'pipeline' AND d.value != 'pipelined') > 1 AS names_both
  FROM operator_claims c JOIN operator_folders o USING (operator_id) LEFT JOIN buffers USING (operator_id)
  WHERE c.kind = 'pipeline'),
judged AS (
  SELECT *, CASE value WHEN 'pipelined' THEN queues WHEN 'synchronous' THEN single ELSE double END AS same,
         shows_kernel AND unresolved IS NULL AND (value = 'pipelined' OR coalesce(single, double) IS NOT NULL) AS is_known
  FROM claimed)
SELECT operator_id, value AS aspect,
  CASE WHEN same IS NOT NULL THEN 'ok' WHEN NOT is_known THEN 'unknown'
       WHEN is_firm AND NOT names_both THEN 'violation' ELSE 'warning' END AS status,
  claim_id, coalesce(same, unresolved, single, double) AS fact_id,
  CASE WHEN same IS NOT NULL THEN 'the kernel is ' || value
       WHEN NOT is_known THEN 'the number of buffers cannot be read from this folder'
       WHEN value = 'pipelined' THEN 'the design promises a pipeline, and the kernel has no queues or flags'
       WHEN value = 'synchronous' THEN 'the design says single-buffered, and every queue has several buffers'
       ELSE 'the design promises double buffering, and every queue has one buffer' END AS message,
  'grave' AS weight
FROM judged
UNION ALL
SELECT c.operator_id, 'cores',
  CASE WHEN count(f.fact_id) = 0 THEN 'unknown' WHEN max(f.value = c.value) THEN 'ok'
       WHEN c.is_firm AND o.shows_tiling THEN 'violation' ELSE 'warning' END,
  c.claim_id, coalesce(min(f.fact_id) FILTER (WHERE f.value = c.value), min(f.fact_id)),
  CASE WHEN count(f.fact_id) = 0 THEN 'no code in this folder sets the number of cores'
       ELSE format('the design says %s; the tiling starts %s', c.value, iif(max(f.value = c.value), c.value, max(f.value))) END,
  'grave'
FROM operator_claims c JOIN operator_folders o USING (operator_id)
LEFT JOIN operator_facts f ON f.operator_id = c.operator_id AND f.kind = 'cores'
WHERE c.kind = 'cores' GROUP BY c.claim_id;
