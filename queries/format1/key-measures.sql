-- title: The measures that `trend` and `diff` follow; NULL where one does not apply
WITH source AS (SELECT * FROM files WHERE role = 'source' AND code_lines IS NOT NULL),
judged AS (
  SELECT severity FROM findings WHERE rule IN (SELECT rule FROM rule_results WHERE NOT about_history)
)
SELECT 'source files' AS measure, count(*) AS value FROM source
UNION ALL SELECT 'lines of source code', sum(code_lines) FROM source
UNION ALL SELECT 'test files', count(*) FROM files WHERE role = 'test'
UNION ALL SELECT 'modules on a cycle', count(cycle) FROM modules
UNION ALL SELECT 'kernel names', nullif(count(DISTINCT name), 0)
  FROM registrations JOIN files USING (file_id) WHERE kind = 'kernel' AND role <> 'test'
UNION ALL SELECT 'dependencies', count(DISTINCT name) FROM dependencies
UNION ALL SELECT 'dependencies on a branch',
  iif(count(*) = 0, NULL, count(DISTINCT name) FILTER (WHERE pin = 'branch')) FROM dependencies
UNION ALL SELECT 'errors', count(*) FROM judged WHERE severity = 'error'
UNION ALL SELECT 'warnings', count(*) FROM judged WHERE severity = 'warning'
UNION ALL SELECT 'includes ' || b.source || ' → ' || b.target,
  (SELECT count(*) FROM layer_violations v WHERE v.source = b.source AND v.target = b.target)
  FROM boundaries b;
