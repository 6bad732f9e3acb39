-- id: missing-path
-- dimension: docs
-- severity: note
-- title: Paths that name no file
-- unit: paths in documents and comments
-- reason: The path starts in one of the repository's folders and is spoken of as existing, but
--   there is no such source file, and no history of one. It is a typo, or it went in a commit
--   that the scan did not see.
-- remedy: Correct the path, or say that the reader is to create the file.
WITH absent AS MATERIALIZED (
  SELECT * FROM doc_references WHERE kind = 'path' AND resolution = 'missing' AND place <> 'example')
SELECT path, line, text AS symbol,
       'there is no such file' || coalesce('; did you mean ' || target || '?', '') AS message,
       file_name(text) AS identity, text AS cause
FROM absent a
WHERE tone = 'plain'
  AND text REGEXP '\.(h|hh|hpp|cuh|c|cc|cpp|cxx|cu|py|sh|cmake|proto|md|rst|ya?ml)$'
  AND NOT text REGEXP '(?i)xx|yy|foo|\b(my|your|some|new|custom)[_A-Z/]|name\b|\b(bar|x|op)\b|path.to'
  -- A page on how to add something names the files that its reader will write.
  AND NOT (place = 'prose' AND stem(path) REGEXP '(?i)(^|[-_])(add|new|creat|writ)|新增|添加')
  -- A tutorial introduces its files once, and then speaks of them as real.
  AND NOT EXISTS (SELECT 1 FROM absent b WHERE b.file_id = a.file_id AND b.tone = 'hypothetical'
                    AND stem(b.text) = stem(a.text));

SELECT module, count(*) AS size FROM doc_references
WHERE kind = 'path' AND tone = 'plain' AND place <> 'example' AND text LIKE '%/%'
  AND resolution NOT IN ('unknown', 'external')
GROUP BY module;
