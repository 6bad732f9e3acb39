WITH source AS MATERIALIZED (SELECT file_id, module FROM files WHERE role = 'source' AND tier IS NOT NULL),
run AS (
  SELECT module, last_line - first_line + 1 AS lines,
         ((SELECT time FROM revisions WHERE is_shown) - b.time) / (365.25 * 86400) AS years
  FROM source CROSS JOIN blame b USING (file_id) WHERE b.commit_id IS NOT NULL),
age AS (
  SELECT module, sum(lines) AS lines, sum(lines * (years < 1)) AS under_1,
         sum(lines * (years >= 1 AND years < 2)) AS under_2,
         sum(lines * (years >= 2 AND years < 4)) AS under_4, sum(lines * (years >= 4)) AS older
  FROM run GROUP BY module),
intent AS (
  SELECT module, sum(fix_lines) AS fix_lines, sum(feature_lines) AS feature_lines
  FROM source JOIN file_histories USING (file_id) GROUP BY module)
SELECT module, under_1, under_2, under_4, older, fix_lines, feature_lines
FROM age JOIN intent USING (module) ORDER BY lines DESC, module;
