-- id: complex-function
-- dimension: quality
-- severity: warning
-- title: Complex functions
-- unit: lines in functions
-- threshold: max_complexity = 25
-- threshold: min_statements = 10
-- reason: Each condition and loop adds a path that a reader must follow and a test must cover.
--   The labels of a switch read as a table and do not count, nor does a function that is one long
--   condition.
-- remedy: Return early, name compound conditions, and move each branch's work into a function.
CREATE TABLE scratch.conditional AS
SELECT file_id, symbol FROM code_marks WHERE kind = 'conditionals' AND amount > 3 AND symbol NOT NULL;

SELECT path, line, qualified_name AS symbol,
       'has cyclomatic complexity ' || complexity
         || iif(switch_cases > 0, ' (' || (complexity - switch_cases) || ' without case labels)', '')
         || ' in ' || code_lines || ' lines; the limit is ' || CAST(:max_complexity AS INTEGER)
         AS message,
       code_lines AS amount,
       -- With history, `hot-spot` tells of those that keep changing. No build has all of a
       -- function's #if branches, and one with a branch for every other statement is a table.
       iif(EXISTS (SELECT 1 FROM file_histories) OR (file_id, qualified_name) IN scratch.conditional
             OR 2 * complexity > statements OR 4 * switch_cases > complexity, 0,
           min(3, (complexity - switch_cases) / (4.0 * :max_complexity))) AS stake
FROM symbols
WHERE role = 'source' AND complexity - switch_cases > :max_complexity
  AND statements >= :min_statements;

SELECT module, sum(lines) AS size FROM (
  SELECT module, sum(code_lines) AS lines FROM symbols
  WHERE role = 'source' AND complexity IS NOT NULL GROUP BY file_id)
GROUP BY module;
