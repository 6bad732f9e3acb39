-- id: kernel-form
-- level: skeleton
-- title: Kernel form
-- reason: Queues, threads, registers and templates are different programs for the same formula.
SELECT c.operator_id, 'kernel form ' || c.value AS aspect,
  CASE WHEN max(f.value = c.value) THEN 'ok' WHEN NOT o.shows_kernel THEN 'unknown'
       WHEN c.is_firm THEN 'violation' ELSE 'warning' END AS status,
  c.claim_id, coalesce(min(f.fact_id) FILTER (WHERE f.value = c.value), min(f.fact_id)) AS fact_id,
  format('the design says %s; the kernel is built on %s', c.value,
         coalesce(group_concat(f.value, ' and '), 'none of the forms that a profile knows')) AS message,
  'grave' AS weight
FROM operator_claims c JOIN operator_folders o USING (operator_id)
LEFT JOIN operator_facts f ON f.operator_id = c.operator_id AND f.kind = 'form'
WHERE c.kind = 'form' GROUP BY c.claim_id;
