-- id: apis
-- level: detail
-- title: Required and forbidden APIs
-- reason: The design chose its instructions for a reason. Comments and strings are not calls.
WITH claimed AS (
  SELECT c.*, o.shows_kernel OR NOT o.has_framework AS is_visible,
    (SELECT min(fact_id) FROM operator_facts f WHERE f.operator_id = c.operator_id AND f.kind = 'call'
       AND f.subject = c.subject AND (c.kind = 'requires' OR c.qualifier = 'block' OR f.layer IN ('kernel', 'host'))) AS call,
    (SELECT min(fact_id) FROM operator_facts f WHERE f.operator_id = c.operator_id AND f.kind = 'name'
       AND f.subject = c.subject AND f.value = 'exact' AND f.layer = 'kernel') AS named,
    EXISTS (SELECT 1 FROM operator_claims d WHERE d.operator_id = c.operator_id AND d.subject = c.subject
              AND d.kind = iif(c.kind = 'requires', 'forbids', 'requires')) AS is_contradicted
  FROM operator_claims c JOIN operator_folders o USING (operator_id) WHERE c.kind IN ('requires', 'forbids')),
required AS (
  SELECT *, CASE WHEN coalesce(call, named) IS NOT NULL THEN 'ok' WHEN NOT is_visible THEN 'unknown'
                 WHEN is_firm AND NOT is_contradicted THEN 'violation' ELSE 'warning' END AS status
  FROM claimed WHERE kind = 'requires')
SELECT operator_id, 'API ' || group_concat(subject, ', ') AS aspect, status, min(claim_id) AS claim_id,
  coalesce(call, named, (SELECT min(fact_id) FROM operator_facts f
                         WHERE f.operator_id = required.operator_id AND f.kind = 'part' AND f.layer = 'kernel')) AS fact_id,
  format(CASE status WHEN 'ok' THEN 'the code calls %s'
                     WHEN 'unknown' THEN 'no call of %s is in this folder, but a part of the kernel is elsewhere'
                     ELSE 'the design names %s, which the code never calls' END,
         group_concat(subject, ', ')) AS message,
  NULL AS weight, status = 'ok' AS is_witnessed
FROM required GROUP BY operator_id, path, line, status
UNION ALL
SELECT operator_id, 'forbidden API ' || subject,
  CASE WHEN call IS NULL THEN 'ok' WHEN is_firm AND (NOT is_contradicted OR qualifier = 'block') THEN 'violation' ELSE 'warning' END,
  claim_id, call,
  format(iif(call IS NULL, 'the code does not call %s', 'the design forbids %s, and the code calls it'), subject), 'grave',
  call IS NOT NULL
FROM claimed WHERE kind = 'forbids';
