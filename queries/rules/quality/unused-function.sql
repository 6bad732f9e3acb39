-- id: unused-function
-- dimension: quality
-- severity: warning
-- title: Internal functions that nothing calls
-- unit: lines of code
-- reason: A static function, or one in an unnamed namespace, that its own file never names cannot
--   run.
-- remedy: Delete it, or restore the call that was lost.
SELECT path, line, symbol,
       'is internal, and nothing in its file or in what the file includes names it' AS message,
       -- One under an #if may be there only to be compiled.
       (SELECT min(1.5, total(s.code_lines * (s.guard IS NULL)) / 20.0) FROM symbols s
        WHERE s.file_id = u.file_id AND s.line = u.line) AS stake
FROM unused_code u WHERE kind = 'function'
  -- Device code that includes nothing is a text, which a program completes and compiles as it runs.
  AND NOT (file_id NOT IN (SELECT file_id FROM includes) AND EXISTS (
    SELECT 1 FROM symbols s WHERE s.file_id = u.file_id AND s.is_device))
  -- A file of many such functions that offers none is a fragment, pasted into code that calls them.
  AND file_id NOT IN (
    SELECT file_id FROM unused_code c WHERE kind = 'function' GROUP BY file_id
    HAVING count(*) > 3 AND NOT EXISTS (
      SELECT 1 FROM symbols s WHERE s.file_id = c.file_id AND s.complexity NOT NULL AND NOT s.is_internal));

SELECT module, sum(code_lines) AS size
FROM files WHERE role = 'source' AND code_lines > 0 GROUP BY module;
