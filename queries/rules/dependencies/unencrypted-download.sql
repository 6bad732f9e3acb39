-- id: unencrypted-download
-- dimension: dependencies
-- severity: warning
-- title: Downloads over HTTP, FTP or git://
-- unit: fetched dependencies
-- reason: These protocols do not tell who answers. A hash or a commit id protects the content, and
--   makes this a note.
-- remedy: Use the https:// address.
SELECT path, min(line) AS line, name AS symbol, 'fetches ' || url || ' unencrypted' AS message,
       iif(sum(revision IS NULL), 'warning', 'note') AS severity
FROM fetched_dependencies
WHERE url REGEXP '^(http|ftp|git)://' AND NOT url REGEXP '^\w+://(localhost|127\.0\.0\.1)\b'
GROUP BY file_id, name;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies GROUP BY module;
