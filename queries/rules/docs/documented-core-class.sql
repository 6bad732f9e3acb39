-- id: documented-core-class
-- dimension: docs
-- severity: strength
-- title: Core classes that are explained
-- unit: classes in much-included headers
-- threshold: min_includers = 10
-- threshold: min_comment_lines = 4
-- reason: The classes that most code depends on say what they are for, where a reader first looks.
-- remedy: Keep the comments in step with the classes.
SELECT c.path, c.line, c.qualified_name AS symbol,
       m.fan_in || ' files include its header, and a comment from line ' || c.comment_line
         || ' explains the class' AS message,
       -- A comment far above, or above something else, may only mention the class.
       iif(c.line - c.comment_line > 30
             OR EXISTS (SELECT 1 FROM symbols s WHERE s.file_id = c.file_id
                          AND s.line > c.comment_line AND s.line < c.line),
           0, min(3, m.fan_in / 25.0, (c.line - c.comment_line) / 8.0)) AS stake
FROM file_metrics m JOIN class_comments c USING (file_id) JOIN files f USING (file_id)
WHERE f.purpose = 'core' AND m.fan_in >= :min_includers AND c.is_described
  AND c.line - c.comment_line BETWEEN :min_comment_lines AND 60
  AND replace(lower(stem(c.path)), '_', '') = replace(lower(c.name), '_', '') AND c.name NOT GLOB '_*'
ORDER BY stake DESC, m.fan_in DESC, c.path, c.line LIMIT 2;

SELECT f.module, count(*) AS size
FROM file_metrics m JOIN class_comments c USING (file_id) JOIN files f USING (file_id)
WHERE m.fan_in >= :min_includers GROUP BY f.module;
