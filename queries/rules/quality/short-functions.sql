-- id: short-functions
-- dimension: quality
-- severity: strength
-- title: Modules written in short functions
-- unit: lines in functions
-- threshold: min_lines = 1000
-- threshold: max_percent_over_30 = 23.1
-- threshold: max_percent_over_60 = 8.3
-- reason: Short functions are easy to review and to test. The limits are those that the Software
--   Improvement Group publishes for a four-star system. The three largest such modules are named.
-- remedy: Keep new functions as short as their neighbours.
WITH profile AS (
  -- The bare columns come from the row that holds the maximum.
  SELECT module, path, line, qualified_name, max(code_lines) AS longest, count(*) AS functions,
         sum(code_lines) AS size,
         100.0 * sum(code_lines * (code_lines > 30)) / sum(code_lines) AS over_30,
         100.0 * sum(code_lines * (code_lines > 60)) / sum(code_lines) AS over_60
  FROM symbols WHERE role = 'source' AND complexity IS NOT NULL GROUP BY module
)
SELECT path, line, qualified_name AS symbol,
       printf('%s keeps %.0f%% of its function code in functions of at most 30 lines; '
              || 'this is the longest of %d, with %d', iif(module = '.', 'the root folder', module),
              100 - over_30, functions, longest) AS message
FROM profile
WHERE size >= :min_lines AND over_30 <= :max_percent_over_30 AND over_60 <= :max_percent_over_60
ORDER BY size DESC, module LIMIT 3;

SELECT module, sum(code_lines) AS size
FROM symbols WHERE role = 'source' AND complexity IS NOT NULL GROUP BY module;
