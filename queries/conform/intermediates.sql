-- id: intermediates
-- level: skeleton
-- title: Where intermediate results live
-- reason: A result that the design keeps on chip and the code sends through global memory undoes the fusion.
WITH claimed AS (
  SELECT c.*, o.shows_kernel, f.fact_id, f.subject AS tensor, f.qualifier AS is_read_back,
    EXISTS (SELECT 1 FROM operator_claims d WHERE d.operator_id = c.operator_id
              AND d.kind = 'intermediates' AND d.value = 'global') AS allows_global,
    (SELECT min(fact_id) FROM operator_facts r WHERE r.operator_id = c.operator_id AND r.kind = 'copy_out') AS result
  FROM operator_claims c JOIN operator_folders o USING (operator_id)
  LEFT JOIN operator_facts f ON f.fact_id = (
    SELECT fact_id FROM operator_facts t WHERE t.operator_id = c.operator_id AND t.kind = 'copy_out'
      AND (t.value = 'scratch' OR t.qualifier = 'read back') ORDER BY t.qualifier IS NULL, t.fact_id LIMIT 1)
  WHERE c.kind = 'intermediates')
SELECT operator_id, 'intermediates ' || value AS aspect,
  CASE WHEN value = 'global' THEN iif(fact_id IS NULL, 'unknown', 'ok')
       WHEN fact_id IS NULL THEN iif(shows_kernel AND result IS NOT NULL, 'ok', 'unknown')
       WHEN allows_global THEN 'unknown'
       WHEN is_firm AND is_read_back IS NOT NULL THEN 'violation' ELSE 'warning' END AS status,
  claim_id, coalesce(fact_id, result) AS fact_id,
  CASE WHEN fact_id IS NULL THEN 'no copy of an intermediate result to global memory was seen'
       ELSE format('the kernel writes %s to global memory%s', tensor,
                   iif(is_read_back IS NULL, '', ' and reads it back')) END AS message,
  'grave' AS weight
FROM claimed;
