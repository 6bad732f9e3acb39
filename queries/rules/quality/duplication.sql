-- id: duplication
-- dimension: quality
-- severity: warning
-- title: Copied stretches of code
-- unit: lines of code
-- threshold: min_lines = 10
-- reason: A fault in copied code has to be found and fixed in every copy, and the copies drift
--   apart.
-- remedy: Move the shared statements into one function or template, and call it from each place.

-- The bare columns are those of the function's largest clone.
WITH copies AS (
  SELECT c.path, c.line, c.symbol, c.original_id, max(c.redundant_lines) AS longest,
         sum(c.redundant_lines) AS amount, count(*) AS stretches
  FROM clones c JOIN files f USING (file_id)
  WHERE f.role = 'source' AND c.redundant_lines > 0 GROUP BY c.file_id, c.symbol)
SELECT c.path, c.line, c.symbol,
       c.amount || ' of its lines repeat ' || iif(c.stretches > 1, 'other code, most of all ', '')
         || o.symbol || ' at ' || o.path || ':' || o.line AS message,
       c.amount, 'copies of ' || o.symbol AS cause, min(3, c.longest / 60.0) AS stake
FROM copies c JOIN clones o ON o.clone_id = c.original_id
WHERE c.amount >= :min_lines;

SELECT module, sum(code_lines) AS size
FROM files WHERE role = 'source' AND code_lines > 0 GROUP BY module;
