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
       code_lines || ' lines of code in one function; the limit is ' || CAST(:max_lines AS INTEGER)
         AS message,
       code_lines AS amount
FROM symbols
WHERE role = 'source' AND complexity IS NOT NULL AND code_lines > :max_lines
  AND statements - 2 * switch_cases >= :min_statements
  AND (code_lines <= :max_lines_per_statement * statements OR statements > :max_lines);

SELECT module, sum(lines) AS size FROM (
  SELECT module, sum(code_lines) AS lines FROM symbols
  WHERE role = 'source' AND complexity IS NOT NULL GROUP BY file_id)
GROUP BY module;
