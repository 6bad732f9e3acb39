-- id: downloaded-script-run
-- dimension: dependencies
-- severity: error
-- title: Scripts that are downloaded and run
-- unit: fetched dependencies
-- reason: The server decides what runs on every machine that builds the project, and no review or
--   hash stands between.
-- remedy: Keep the script in the repository, or check its hash before it runs.
SELECT path, min(line) AS line, name AS symbol, 'downloads ' || url || ' and runs it' AS message
FROM fetched_dependencies WHERE is_run AND pin = 'url' GROUP BY file_id, name;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies GROUP BY module;
