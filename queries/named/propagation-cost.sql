-- title: The share of the source files that a change to an average one reaches through includes
WITH everything AS (SELECT count(*) AS files FROM file_metrics)
SELECT module, files, round(100.0 * mean / (SELECT files FROM everything), 2) AS percent
FROM (
  SELECT 0 AS rank, '(all)' AS module, count(*) AS files, avg(dependents + 1) AS mean FROM file_metrics
  UNION ALL
  SELECT 1, f.module, count(*), avg(m.dependents + 1)
  FROM file_metrics m JOIN files f USING (file_id) GROUP BY f.module
)
ORDER BY rank, mean DESC, module;
