-- id: undocumented-core-class
-- dimension: docs
-- severity: note
-- title: Core classes with no comment
-- unit: core classes
-- threshold: min_includers = 10
-- threshold: min_lines = 30
-- reason: Everyone who works on those files must learn the class from its code.
-- remedy: Say above the class what it represents, who owns it and what it guarantees.
CREATE TABLE scratch.core AS
SELECT c.*, m.fan_in, f.module
FROM file_metrics m JOIN class_comments c USING (file_id) JOIN files f USING (file_id)
WHERE m.fan_in >= :min_includers AND c.end_line - c.line >= :min_lines
  -- The class that the header is named after; its other classes are helpers.
  AND replace(lower(stem(c.path)), '_', '') = replace(lower(c.name), '_', '') AND c.name NOT GLOB '_*';

SELECT path, min(line) AS line, qualified_name AS symbol,
       fan_in || ' files include its header, and no comment says what the class is for' AS message,
       path AS cause, min(1.5, fan_in / 100.0) AS stake
FROM scratch.core WHERE comment_line IS NULL
  -- The explanation may stand at a helper above it, or at the class that it is a handle to.
  AND file_id NOT IN (SELECT file_id FROM class_comments WHERE comment_line IS NOT NULL)
  -- Or in its source file, under a command that names it.
  AND (file_id, qualified_name) NOT IN (SELECT file_id, symbol FROM remote_comments)
  -- Or in a header that specifies it.
  AND qualified_name NOT IN (SELECT qualified_name FROM class_comments
                             WHERE comment_line NOT NULL AND qualified_name NOT NULL)
GROUP BY file_id;

SELECT module, count(DISTINCT file_id) AS size FROM scratch.core GROUP BY module;
