-- id: long-function
-- dimension: quality
-- severity: warning
-- title: Long functions
-- unit: lines in functions
-- threshold: max_lines = 100
-- threshold: min_statements = 35
-- threshold: max_lines_per_statement = 5
-- reason: A function that runs over several screens is hard to review, and its steps cannot be
--   tested apart. Comments and blank lines do not count. A function that is mostly tables, blocks
--   of assembly or one flat switch is not reported.
-- remedy: Move each step into a function whose name says what it does.
SELECT path, line, qualified_name AS symbol,
       format('has %,d lines of code; the limit for a function is %d', code_lines, :max_lines) AS message,
       code_lines AS amount,
       -- Length alone is often a list or an unrolled loop; `complex-function` tells of the rest.
       0 AS stake
FROM symbols
WHERE role = 'source' AND complexity IS NOT NULL AND code_lines > :max_lines
  AND statements - 2 * switch_cases >= :min_statements
  AND (code_lines <= :max_lines_per_statement * statements OR statements > :max_lines);

SELECT module, sum(lines) AS size FROM (
  SELECT module, sum(code_lines) AS lines FROM symbols
  WHERE role = 'source' AND complexity IS NOT NULL GROUP BY file_id)
GROUP BY module;
