-- id: undocumented-core-class
-- dimension: docs
-- severity: note
-- title: Core classes with no comment
-- unit: core classes
-- threshold: min_includers = 10
-- threshold: min_lines = 30
-- reason: Many files include this class, so many people must learn what it is for, and nothing in
--   its header tells them.
-- remedy: Say above the class what it represents, who owns it and what it guarantees.
SELECT c.path, c.line, c.qualified_name AS symbol,
       m.fan_in || ' files include its header, and no comment says what the class is for' AS message,
       c.path AS cause
FROM file_metrics m JOIN class_comments c USING (file_id)
WHERE m.fan_in >= :min_includers AND c.end_line - c.line >= :min_lines AND c.comment_line IS NULL
  -- The class that the header is named after; its other classes are helpers.
  AND replace(lower(stem(c.path)), '_', '') = replace(lower(c.name), '_', '') AND c.name NOT GLOB '_*'
GROUP BY c.file_id;

SELECT f.module, count(DISTINCT c.file_id) AS size
FROM file_metrics m JOIN class_comments c USING (file_id) JOIN files f USING (file_id)
WHERE m.fan_in >= :min_includers AND c.end_line - c.line >= :min_lines
  AND replace(lower(stem(c.path)), '_', '') = replace(lower(c.name), '_', '') AND c.name NOT GLOB '_*'
GROUP BY f.module;
