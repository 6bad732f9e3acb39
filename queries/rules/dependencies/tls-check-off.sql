-- id: tls-check-off
-- dimension: dependencies
-- severity: error
-- title: Downloads with certificate checks off
-- unit: fetched dependencies
-- reason: With the check off, anyone on the network path can answer in the server's place.
-- remedy: Remove --no-check-certificate, --insecure or TLS_VERIFY OFF. Where a proxy needs it, give
--   the proxy's certificate with CMAKE_TLS_CAINFO.
SELECT path, min(line) AS line, name AS symbol,
       'fetches ' || url || ' with certificate checks off' AS message,
       iif(sum(revision IS NULL), 'error', 'note') AS severity
FROM fetched_dependencies WHERE skips_tls AND folder IS NULL 
GROUP BY file_id, name;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies GROUP BY module;
