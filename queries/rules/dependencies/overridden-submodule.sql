-- id: overridden-submodule
-- dimension: dependencies
-- severity: warning
-- title: Submodules that the build checks out again
-- unit: fetched dependencies
-- reason: The repository records one commit and the build checks out another name over it. Updating
--   the submodule then has no effect, and tools that read the gitlink may report the wrong version.
-- remedy: Point the submodule at the version that is wanted, and remove the checkout.
WITH term AS (
  SELECT d.guard, t.value AS text
  FROM dependencies d, json_each('[' || replace(json_quote(d.guard), ' AND ', '","') || ']') t
  WHERE d.mechanism = 'git checkout' AND NOT d.guard REGEXP ' OR |\('
), bound AS MATERIALIZED (
  SELECT guard, substr(text, 1, instr(text, ' ')) AS variable, instr(text, 'LESS') > 0 AS is_upper,
         CAST(substr(text, length(rtrim(text, '0123456789.'))) AS REAL) AS value
  FROM term WHERE text REGEXP '^\S+ (LESS|GREATER)(_EQUAL)? [\d.]+$'
), impossible AS (
  SELECT guard FROM bound GROUP BY guard, variable
  HAVING min(value) FILTER (WHERE is_upper) < max(value) FILTER (WHERE NOT is_upper)
)
SELECT c.path, min(c.line) AS line, c.name AS symbol,
       'runs git checkout ' ||
       replace(group_concat(DISTINCT coalesce(c.version, substr(c.revision, 1, 7))), ',', ' or ') ||
       ' over the submodule, which is recorded at ' || substr(s.revision, 1, 7) AS message
FROM dependencies c JOIN dependencies s ON s.folder = c.folder AND s.pin = 'submodule'
-- A branch is left to floating-dependency.
WHERE c.mechanism = 'git checkout' AND c.pin <> 'branch' AND c.is_reached IS NOT 0
  AND instr(s.revision, coalesce(c.revision, '-')) <> 1
  AND NOT EXISTS (SELECT 1 FROM impossible WHERE guard = c.guard)
GROUP BY c.file_id, c.name;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies GROUP BY module;
