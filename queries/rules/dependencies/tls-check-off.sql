-- id: tls-check-off
-- dimension: dependencies
-- severity: error
-- title: Downloads with certificate checks off
-- unit: fetched dependencies
-- reason: With the check off, anyone on the network path can answer in the server's place.
-- remedy: Remove --no-check-certificate, --insecure or TLS_VERIFY OFF. Where a proxy needs it, give
--   the proxy's certificate with CMAKE_TLS_CAINFO.
WITH unchecked AS (
  SELECT *, url REGEXP '^(http|ftp|git)://' AS is_plain
  FROM fetched_dependencies WHERE skips_tls AND folder IS NULL
), first AS (
  SELECT *, sum(revision IS NULL AND is_plain IS NOT 1) OVER dependency AS exposed,
         row_number() OVER (dependency ORDER BY is_plain, line, url) AS place
  FROM unchecked WINDOW dependency AS (PARTITION BY file_id, name)
)
-- A plain address has no certificate, so there the option does no harm until the address is mended.
SELECT path, line, name AS symbol,
       iif(is_plain, 'turns certificate checks off, so moving ' || url || ' to https would not protect it',
           'fetches ' || url || ' with certificate checks off') AS message,
       iif(exposed, 'error', 'note') AS severity
FROM first WHERE place = 1;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies GROUP BY module;
