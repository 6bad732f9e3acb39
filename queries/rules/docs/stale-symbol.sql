-- id: stale-symbol
-- dimension: docs
-- severity: warning
-- title: Symbols that were removed or renamed
-- unit: symbols in documents and comments
-- needs: history, whole-tree
-- reason: Its reader looks in vain for a class, function, macro or option that the code once
--   declared. A name that never existed is taken for an illustration.
-- remedy: Use the present name, or rewrite the passage.
CREATE TABLE scratch.logs AS SELECT * FROM doc_change_logs;

SELECT path, line, text AS symbol,
       'the name no longer exists: ' || substr(removed_by, 1, 10) || ' removed it from ' || old_path
         || coalesce(', and added ' || new_name, '') AS message,
       text AS cause,
       -- A comment's reader has the code beside it.
       iif(place = 'comment', 0, 2) AS stake
FROM doc_references r WHERE kind = 'symbol' AND place <> 'example' AND resolution = 'removed'
  AND NOT EXISTS (SELECT 1 FROM scratch.logs g WHERE g.file_id = r.file_id AND r.line BETWEEN g.line AND g.end_line)
  -- Beside a script, a bare word in lower case may be one of its options or columns.
  AND NOT (place = 'prose' AND text REGEXP '^[a-z0-9_]+$' AND parent_folder(path) IN (
    SELECT parent_folder(path) FROM files WHERE path GLOB '*/*.py'))
GROUP BY path, line, text;

SELECT module, count(*) AS size FROM doc_references
WHERE kind = 'symbol' AND place <> 'example' AND tone <> 'past'
  AND resolution IN ('found', 'deprecated', 'removed')
GROUP BY module;
