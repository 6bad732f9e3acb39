-- id: unused-function
-- dimension: quality
-- severity: warning
-- title: Internal functions that nothing calls
-- unit: lines of code
-- reason: A static function, or one in an unnamed namespace, that its own file never names cannot
--   run.
-- remedy: Delete it, or restore the call that was lost.
SELECT path, line, symbol,
       'internal function that nothing in its file, or in what the file includes, names' AS message
FROM unused_code WHERE kind = 'function';

SELECT module, sum(code_lines) AS size
FROM files WHERE role = 'source' AND code_lines > 0 GROUP BY module;
