-- id: missing-path
-- dimension: docs
-- severity: note
-- title: Paths that name no file
-- unit: paths in documents and comments
-- threshold: many_failures = 3
-- reason: The text sends its reader to a place where the file is not. It is a typo, or the file moved
--   in a commit that the scan did not see. A path that resembles no file of the tree is not reported:
--   it may be another project's, a placeholder, or one that the reader is to write.
-- remedy: Correct the path.
WITH RECURSIVE absent AS MATERIALIZED (
  SELECT * FROM doc_references WHERE kind = 'path' AND resolution = 'missing' AND place <> 'example'
), habit AS MATERIALIZED (
  SELECT file_id, resolved, failed FROM doc_habits WHERE form = 'path'
), positions (at) AS (
  SELECT 1 UNION ALL SELECT at + 1 FROM positions WHERE at < 60
), meant AS MATERIALIZED (
  -- A file of that name elsewhere, or one beside it with one more letter inside its name.
  SELECT a.file_id, a.path, a.line, a.text, a.place, coalesce(a.target, (
    SELECT min(f.path) FROM files f CROSS JOIN positions
    WHERE f.path > parent_folder(a.text) || '/' AND f.path < parent_folder(a.text) || '0'
      AND length(f.path) = length(a.text) + 1 AND parent_folder(f.path) = parent_folder(a.text)
      AND at < length(stem(f.path)) - 1
      AND file_name(a.text) = substr(file_name(f.path), 1, at) || substr(file_name(f.path), at + 2))) AS target
  FROM absent a WHERE a.tone = 'plain'
)
SELECT path, line, text AS symbol, 'there is no such file; did you mean ' || target || '?' AS message,
       file_name(text) AS identity, text AS cause,
       -- Few read the notes in a hidden folder. The page's other paths show that it is about this tree.
       iif(place = 'prose' AND path NOT GLOB '.*' AND resolved > 2 * failed, 1, 0) AS stake
FROM meant a JOIN habit USING (file_id)
WHERE target IS NOT NULL AND (failed < :many_failures OR resolved > failed)
  -- A program is named after the folder below which it is built.
  AND NOT is_under(text, target)
  -- A library's name and a header's are a short way to write the path.
  AND NOT (text NOT GLOB '*/*/*' AND is_under(target, parent_folder(text) || '/include'))
  -- The file that it would mean shares no folder with it, only a common name.
  AND (file_name(text) <> file_name(target) OR instr(target, '/') AND (
         instr(text, substr(target, 1, instr(target, '/'))) OR instr(text, file_name(parent_folder(target)) || '/')))
  -- A tutorial introduces its files once, and then speaks of them as real.
  AND NOT EXISTS (SELECT 1 FROM absent b WHERE b.file_id = a.file_id AND b.tone = 'hypothetical'
                    AND stem(b.text) = stem(a.text));

SELECT module, count(*) AS size FROM doc_references
WHERE kind = 'path' AND tone = 'plain' AND place <> 'example' AND text LIKE '%/%'
  AND resolution NOT IN ('unknown', 'external')
GROUP BY module;
