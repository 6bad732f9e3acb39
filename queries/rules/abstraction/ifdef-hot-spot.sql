-- id: ifdef-hot-spot
-- dimension: abstraction
-- severity: note
-- title: Files riddled with #if
-- unit: lines of code
-- status: advisory
-- threshold: min_blocks = 15
-- threshold: lines_per_block = 100
-- threshold: min_in_symbol = 3
-- threshold: max_in_file = 50
-- threshold: max_wrapper_share = 0.75
-- reason: Each #if inside a function or class doubles the programs that the file stands for, and
--   any one build tests only one of them.
-- remedy: Move each configuration's code behind an interface or into a file of its own, and let the
--   build choose the file.
WITH marks AS MATERIALIZED (
  SELECT m.* FROM code_marks m JOIN files f USING (file_id)
  WHERE f.role = 'source' AND m.kind = 'conditionals'),
totals AS (SELECT file_id, sum(amount) AS blocks FROM marks GROUP BY file_id),
-- The bare columns are those of the symbol with the most.
inside AS (
  SELECT file_id, path, line, symbol, max(amount) AS most, sum(amount) AS blocks,
         sum(amount = 1) AS wrappers
  FROM marks WHERE symbol IS NOT NULL GROUP BY file_id)
SELECT i.path, i.line, i.symbol,
       'this file has ' || t.blocks || ' #if blocks, ' || i.blocks || ' of them inside functions or '
         || 'classes and ' || i.most || ' in this one' AS message,
       i.blocks AS amount
FROM inside i JOIN totals t USING (file_id) JOIN files f USING (file_id)
WHERE i.blocks >= :min_blocks AND f.code_lines <= i.blocks * :lines_per_block
  -- Small wrappers, each with one #if, are how conditions are kept out of other code.
  AND ((i.most >= :min_in_symbol AND i.wrappers <= i.blocks * :max_wrapper_share)
       OR t.blocks >= :max_in_file);

SELECT module, sum(code_lines) AS size
FROM files WHERE role = 'source' AND code_lines > 0 GROUP BY module;
