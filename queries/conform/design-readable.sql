-- id: design-readable
-- level: flesh
-- title: The design can be read
-- reason: An operator with no design, or with one that could not be read, has not been compared with anything.
SELECT operator_id, 'design' AS aspect, 'unknown' AS status, NULL AS claim_id, NULL AS fact_id,
       'there is no README or design document to compare with' AS message, NULL AS weight, 1 AS is_witnessed
FROM operator_folders WHERE NOT has_design
UNION ALL
SELECT operator_id, 'design', 'unknown', c.claim_id, NULL,
       iif(has_framework, 'the design has no table of parameters',
           'no profile knows this code, and the design has no claims block'), NULL, 0
FROM operator_folders o JOIN operator_claims c USING (operator_id)
WHERE c.kind = 'design' AND NOT EXISTS (
  SELECT 1 FROM operator_facts f WHERE f.operator_id = o.operator_id AND f.kind = 'unread' AND f.layer = 'design')
  AND NOT EXISTS (
  SELECT 1 FROM operator_claims p WHERE p.operator_id = o.operator_id
    AND (p.kind IN ('parameter', 'dtype') OR (NOT o.has_framework AND p.kind != 'design')))
GROUP BY operator_id
UNION ALL
SELECT operator_id, subject, 'warning', claim_id, NULL,
       format('%s:%d: not checked: %s', path, line, value), qualifier, 1
FROM operator_claims WHERE kind = 'problem'
UNION ALL
SELECT operator_id, iif(layer = 'design', 'design ', 'source ') || file_name(path), 'unknown', NULL, fact_id,
       iif(line > 1, 'a part', 'the file') || ' was not read: ' || coalesce(value, 'no reason is known'), 'unread', 1
FROM operator_facts WHERE kind = 'unread';
