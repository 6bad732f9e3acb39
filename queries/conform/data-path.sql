-- id: data-path
-- level: flesh
-- title: The path of the key tensors
-- reason: Copy in, compute, copy out: the code's path is shown beside the designed one.
WITH path AS (
  SELECT c.operator_id, c.claim_id, c.is_firm, o.shows_kernel, min(f.fact_id) AS fact_id,
    group_concat(f.subject, ', ') FILTER (WHERE f.kind = 'copy_in') AS copied_in,
    group_concat(f.subject, ', ') FILTER (WHERE f.kind = 'compute') AS computed,
    group_concat(f.subject, ', ') FILTER (WHERE f.kind = 'copy_out') AS copied_out
  FROM operator_claims c JOIN operator_folders o USING (operator_id)
  LEFT JOIN operator_facts f ON f.operator_id = c.operator_id AND f.kind IN ('copy_in', 'compute', 'copy_out')
  WHERE c.kind = 'path' GROUP BY c.claim_id)
SELECT operator_id, 'data path' AS aspect,
  CASE WHEN copied_in IS NOT NULL AND copied_out IS NOT NULL THEN 'ok'
       WHEN shows_kernel THEN 'warning' ELSE 'unknown' END AS status,
  claim_id, fact_id,
  format('copy in: %s → compute: %s → copy out: %s', coalesce(copied_in, 'none seen'),
         coalesce(computed, 'no vector instruction'), coalesce(copied_out, 'none seen')) AS message
FROM path;
