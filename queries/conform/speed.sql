-- id: speed
-- level: readiness
-- title: Speed
-- reason: Several cores, few trips to global memory, vector instructions and double buffering. This is advice: it never changes the verdict.
WITH advice(operator_id, aspect, is_ok, fact_id, message) AS (
  SELECT operator_id, 'several cores', max(value = 'several'),
         coalesce(min(fact_id) FILTER (WHERE value = 'several'), min(fact_id)),
         iif(max(value = 'several'), 'the tiling can start several cores', 'the tiling always starts one core')
  FROM operator_facts WHERE kind = 'cores' GROUP BY operator_id
  UNION ALL
  SELECT operator_id, 'work of each core', 0, min(fact_id),
         'the tiling starts several cores, and the kernel never asks which one it is on'
  FROM operator_facts c JOIN operator_folders o USING (operator_id)
  WHERE c.kind = 'cores' AND c.value = 'several' AND o.shows_kernel AND NOT EXISTS (
    SELECT 1 FROM operator_facts f WHERE f.operator_id = c.operator_id AND f.kind = 'trait' AND f.value = 'core index')
  GROUP BY operator_id
  UNION ALL
  SELECT operator_id, 'double buffering', max(value != '1'),
         coalesce(min(fact_id) FILTER (WHERE value != '1'), min(fact_id)),
         iif(max(value != '1'), 'a queue has two buffers or more',
             'no double buffering: every queue has one buffer, so copies and computation do not overlap')
  FROM operator_facts WHERE kind = 'buffers' GROUP BY operator_id HAVING NOT max(value = '*')
  UNION ALL
  SELECT operator_id, 'scalar loop', 0, fact_id,
         format('a scalar loop calls %s for each element%s; use vector instructions', subject,
                iif(value = 'global', ' in global memory', ''))
  FROM operator_facts WHERE kind = 'scalar_loop'
  UNION ALL
  SELECT operator_id, 'trips to global memory', 0, min(fact_id),
         format('%s is written to global memory and read back', group_concat(subject, ', '))
  FROM operator_facts WHERE kind = 'copy_out' AND qualifier = 'read back' AND value = 'scratch' GROUP BY operator_id)
SELECT operator_id, aspect, iif(is_ok, 'ok', 'warning') AS status, NULL AS claim_id, fact_id, message, 'advice' AS weight
FROM advice;
