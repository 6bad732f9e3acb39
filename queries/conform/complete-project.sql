-- id: complete-project
-- level: readiness
-- title: The project is complete
-- reason: A submission with a part missing does not build, and one that changes the template's fixed files is refused.
WITH projects AS MATERIALIZED (
  SELECT operator_id,
    -- In a library, a part may be shared with another operator or shipped with the toolkit.
    EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = o.operator_id
              AND f.kind IN ('borrowed', 'unread', 'layer', 'form')
              AND (f.kind IN ('borrowed', 'unread') OR f.value IN ('api', 'graph', 'cpu', 'template'))) AS may_share,
    is_declared
  FROM operator_folders o
  -- A kernel that lies loose in its folder is launched directly, and needs no host side.
  WHERE has_framework AND (is_declared OR parent_folder(path) NOT IN (operator, '')) AND (has_kernel OR EXISTS (SELECT 1 FROM operator_facts f
    WHERE f.operator_id = o.operator_id AND f.kind = 'part' AND f.value = 'tiling'))),
parts(part, is_essential) AS (
  VALUES ('definition', 1), ('tiling', 1), ('shape inference', 1), ('kernel', 1), ('tiling data', 1),
         ('tiling key', 0), ('build file', 1)),
judged AS (
  SELECT operator_id, part, CASE
    WHEN iif(part = 'definition', is_declared, EXISTS (SELECT 1 FROM operator_facts f
      WHERE f.operator_id = p.operator_id AND f.kind = 'part' AND f.value = part)) THEN 'ok'
    WHEN may_share THEN 'unknown' WHEN is_essential THEN 'violation' ELSE 'warning' END AS status
  FROM projects p, parts)
SELECT operator_id, iif(status = 'ok', 'project', 'missing ' || group_concat(part, ', ')) AS aspect, status,
  NULL AS claim_id, NULL AS fact_id,
  CASE status WHEN 'ok' THEN 'present: ' WHEN 'unknown' THEN 'not in this folder, perhaps shared: '
              ELSE 'the project has no ' END || group_concat(part, ', ') AS message
FROM judged GROUP BY operator_id, status
UNION ALL
SELECT operator_id, 'missing ' || file_name(subject), iif(may_share, 'warning', 'violation'), NULL, min(fact_id),
       format('%s is included, and the project has no such file', subject)
FROM operator_facts JOIN projects USING (operator_id)
WHERE kind = 'missing_include' GROUP BY operator_id, file_name(subject)
UNION ALL
SELECT operator_id, 'template file ' || subject, iif(value = 'unchanged', 'ok', 'violation'), NULL, fact_id,
       CASE value WHEN 'missing' THEN format('the template has %s and the project does not', subject)
                  WHEN 'changed' THEN format('%s is read-only and differs from the template''s', subject)
                  ELSE 'the same as the template''s' END
FROM operator_facts WHERE kind = 'template_file';
