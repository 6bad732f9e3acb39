-- id: download-without-hash
-- dimension: dependencies
-- severity: warning
-- title: Downloads with no hash
-- unit: fetched dependencies
-- reason: Nothing checks that the file is the one that was reviewed. It can be replaced on the
--   server, or arrive damaged, and the build goes on.
-- remedy: Add URL_HASH or EXPECTED_HASH with the file's SHA-256. Replace wget and curl with one of
--   the commands that take it.
SELECT path, min(line) AS line, name AS symbol, 'downloads ' || url || ' and checks no hash' AS message
FROM fetched_dependencies WHERE pin = 'url' GROUP BY file_id, name;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies GROUP BY module;
