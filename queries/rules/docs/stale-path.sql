-- id: stale-path
-- dimension: docs
-- severity: warning
-- title: Paths that were removed or moved
-- unit: paths in documents and comments
-- needs: history
-- reason: The text sends its reader to a file that a later commit took away. Release notes, and
--   sentences about the past, may name old files and are not judged.
-- remedy: Write the file's present path, or rewrite the passage.
CREATE TABLE scratch.logs AS SELECT * FROM doc_change_logs;

SELECT path, line, text AS symbol,
       'the path no longer exists: ' || substr(removed_by, 1, 10)
         || iif(new_name IS NULL, ' removed ', ' moved ') || iif(old_path = text, 'it', old_path)
         || coalesce(', and it is now ' || new_name, '') AS message,
       file_name(rtrim(text, '/')) AS identity, old_path AS cause,
       -- A comment often tells of how things once were, and any path does as a command's argument.
       iif(place = 'comment' OR place = 'example' AND new_name IS NULL, 0, 2) AS stake
FROM doc_references r
WHERE kind = 'path' AND resolution = 'removed' AND NOT (place = 'example' AND text REGEXP '\.(h|hh|hpp|cuh)$')
  -- A file's own former name, as in its banner, sends nobody elsewhere.
  AND new_name IS NOT path
  -- More folders than the tree ever had lead to where the file is installed.
  AND NOT (length(ltrim(text, './')) > length(old_path) + 1 AND rtrim(text, '/') LIKE '%/' || old_path)
  -- The end of a path that is gone from another part of the tree is as likely another project's.
  AND NOT (place = 'comment' AND new_name IS NULL AND text GLOB '[^.]*/*' AND old_path LIKE '%/' || text
           AND NOT is_under(path, substr(old_path, 1, instr(old_path, '/') - 1)))
  -- Settings and data that are named by the end of their path lie where a command has put them.
  AND NOT (new_name IS NULL AND old_path LIKE '%/' || text AND (place = 'example' OR old_path <> parent_folder(path) || '/' || text)
           AND extension(text) IN ('.ini', '.json', '.prototxt', '.toml', '.txt', '.yaml', '.yml'))
  -- A file of a copy that has since gone is still in that project's own tree.
  AND NOT (place = 'comment' AND EXISTS (
    SELECT 1 FROM dependencies d WHERE d.mechanism = 'vendored' AND is_under(r.old_path, d.folder)))
  AND NOT EXISTS (SELECT 1 FROM scratch.logs g WHERE g.file_id = r.file_id AND r.line BETWEEN g.line AND g.end_line);

SELECT module, count(*) AS size FROM doc_references
WHERE kind = 'path' AND tone <> 'past' AND resolution NOT IN ('unknown', 'external')
GROUP BY module;
