-- id: extreme-lengths
-- level: readiness
-- title: Empty, one-element and huge inputs
-- reason: The smallest and the largest inputs are the hidden cases that most often fail.
WITH lengths AS MATERIALIZED (
  SELECT operator_id,
    min(fact_id) FILTER (WHERE kind = 'count') AS counted,
    min(fact_id) FILTER (WHERE kind = 'empty_case' AND value = 'handled') AS handled,
    min(fact_id) FILTER (WHERE kind = 'empty_case' AND value = 'rejected') AS rejected,
    min(fact_id) FILTER (WHERE kind = 'scenario' AND value = 'empty') AS skipped,
    min(fact_id) FILTER (WHERE kind = 'division_by_count') AS divided,
    min(fact_id) FILTER (WHERE kind = 'remainder') AS remainder
  FROM operator_facts JOIN operator_folders o USING (operator_id)
  WHERE kind IN ('count', 'empty_case', 'scenario', 'division_by_count', 'remainder') AND o.shows_tiling
  GROUP BY operator_id HAVING counted IS NOT NULL)
SELECT operator_id, 'empty input' AS aspect,
  CASE WHEN coalesce(handled, rejected) IS NOT NULL THEN 'ok'
       WHEN divided IS NOT NULL THEN iif(skipped IS NULL, 'violation', 'warning')
       ELSE iif(skipped IS NULL, 'warning', 'ok') END AS status,
  NULL AS claim_id, coalesce(handled, rejected, divided, skipped, counted) AS fact_id,
  CASE WHEN handled IS NOT NULL THEN 'an empty input has a branch of its own'
       WHEN rejected IS NOT NULL THEN 'the tiling refuses an empty input with an error'
       WHEN divided IS NOT NULL THEN 'the tiling divides by the element count, which is 0 for an empty input'
       WHEN skipped IS NOT NULL THEN 'an empty input is looked for before the kernel starts'
       ELSE 'the element count is never compared with 0' END AS message
FROM lengths
UNION ALL
SELECT operator_id, 'split over cores', 'warning', NULL, f.fact_id,
       format('%s drops the remainder: one element, or any length that does not divide evenly, is not all computed', f.subject)
FROM operator_facts f JOIN lengths USING (operator_id) WHERE f.kind = 'even_split' AND remainder IS NULL
UNION ALL
SELECT operator_id, 'one-element input', 'violation', NULL, fact_id,
       format('the number of cores is %s, which is 0 for a small input', subject)
FROM operator_facts WHERE kind = 'cores_by_quotient'
UNION ALL
SELECT operator_id, 'element count', iif(min(value) = '16', 'violation', 'warning'), NULL, fact_id,
       format('the element count is held in `%s`, which overflows past %s bits', subject, value)
FROM operator_facts WHERE kind = 'narrow_count' GROUP BY operator_id;
