-- id: stale-path
-- dimension: docs
-- severity: warning
-- title: Paths that were removed or moved
-- unit: paths in documents and comments
-- needs: history
-- reason: The text sends its reader to a file that a later commit took away. Release notes, and
--   sentences about the past, may name old files and are not judged.
-- remedy: Write the file's present path, or rewrite the passage.
SELECT path, line, text AS symbol,
       'the path no longer exists: ' || substr(removed_by, 1, 10)
         || iif(new_name IS NULL, ' removed ', ' moved ') || iif(old_path = text, 'it', old_path)
         || coalesce(', and it is now ' || new_name, '') AS message,
       file_name(rtrim(text, '/')) AS identity, old_path AS cause,
       iif(place = 'comment', file_id IN (SELECT file_id FROM files WHERE role = 'source'), 2) AS stake
FROM doc_references
WHERE kind = 'path' AND resolution = 'removed' AND NOT (place = 'example' AND text REGEXP '\.(h|hh|hpp|cuh)$')
  -- A file's own former name, as in its banner, sends nobody elsewhere.
  AND new_name IS NOT path;

SELECT module, count(*) AS size FROM doc_references
WHERE kind = 'path' AND tone <> 'past' AND resolution NOT IN ('unknown', 'external')
GROUP BY module;
