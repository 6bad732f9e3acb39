-- id: names
-- level: detail
-- title: Named functions and constants
-- reason: A reader who looks for a function or a value from the design must find it.
WITH claimed AS MATERIALIZED (
  SELECT c.*,
    (SELECT min(fact_id) FROM operator_facts f WHERE f.operator_id = c.operator_id AND f.kind = 'name'
       AND f.subject = c.subject AND f.value = 'exact') AS exact,
    (SELECT min(fact_id) FROM operator_facts f WHERE f.operator_id = c.operator_id AND f.kind = 'name'
       AND f.subject = c.subject AND f.value = 'within') AS within,
    c.qualifier IS NOT 'block' AND (NOT o.has_kernel OR EXISTS (SELECT 1 FROM operator_facts f
      WHERE f.operator_id = c.operator_id AND f.kind IN ('borrowed', 'unread')
        AND f.layer IN ('kernel', 'host'))) AS may_be_elsewhere
  FROM operator_claims c JOIN operator_folders o USING (operator_id) WHERE c.kind IN ('function', 'constant')),
valued AS (
  SELECT c.*, min(f.fact_id) FILTER (WHERE f.value = c.value) AS same,
         min(f.fact_id) FILTER (WHERE f.value NOT IN (c.value, '*')) AS other,
         max(f.value = '*') AS is_unresolved,
         group_concat(DISTINCT f.value) FILTER (WHERE f.value != c.value) AS coded
  FROM claimed c LEFT JOIN operator_facts f
    ON f.operator_id = c.operator_id AND f.kind = 'constant' AND f.subject = c.subject AND c.kind = 'constant'
  GROUP BY c.claim_id)
SELECT operator_id, kind || ' ' || subject AS aspect,
  CASE WHEN kind = 'function' AND exact IS NOT NULL THEN 'ok'
       WHEN same IS NOT NULL THEN iif(other IS NULL, 'ok', 'warning')
       WHEN other IS NOT NULL AND NOT is_unresolved THEN iif(is_firm, 'violation', 'warning')
       WHEN exact IS NOT NULL OR may_be_elsewhere THEN 'unknown'
       WHEN qualifier = 'block' OR (is_firm AND within IS NULL AND kind = 'function') THEN 'violation'
       ELSE 'warning' END AS status,
  claim_id,
  coalesce(other, same, exact, within, (SELECT min(fact_id) FROM operator_facts f
    WHERE f.operator_id = valued.operator_id AND f.kind = 'part' AND f.layer = 'kernel')) AS fact_id,
  CASE WHEN other IS NOT NULL THEN format('the design says %s = %s and the code %shas %s', subject, value,
                                          iif(same IS NULL, '', 'also '), coded)
       WHEN same IS NOT NULL THEN format('%s is %s', subject, value)
       WHEN exact IS NOT NULL THEN subject || iif(kind = 'function', ' exists', ' is not a constant whose value can be read')
       ELSE format('the design names %s, which does not exist in this folder%s', subject,
                   coalesce('; there is ' || (SELECT qualifier FROM operator_facts WHERE fact_id = within), '')) END AS message
FROM valued;
