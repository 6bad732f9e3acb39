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
CREATE TABLE scratch.profile AS
SELECT module, count(*) AS functions, sum(code_lines) AS size,
       100.0 * sum(code_lines * (code_lines > 30)) / sum(code_lines) AS over_30,
       100.0 * sum(code_lines * (code_lines > 60)) / sum(code_lines) AS over_60
FROM symbols WHERE role = 'source' AND complexity IS NOT NULL GROUP BY module;

WITH best AS MATERIALIZED (
  SELECT * FROM scratch.profile
  -- A module of one-line accessors and wrappers has earned nothing.
  WHERE size >= :min_lines AND size >= 5 * functions
    AND over_30 <= :max_percent_over_30 AND over_60 <= :max_percent_over_60
  ORDER BY size DESC, module LIMIT 3
),
examples AS (
  SELECT p.*, s.path, s.line, s.qualified_name, row_number() OVER (
           PARTITION BY p.module ORDER BY abs(s.code_lines - 10), s.path, s.line) AS position
  FROM best p CROSS JOIN symbols s USING (module)
  WHERE s.role = 'source' AND s.complexity IS NOT NULL
)
SELECT path, line, qualified_name AS symbol,
       printf('%s has %d functions, and %.0f%% of their code is in those of at most 30 lines, '
              || 'like this one', iif(module = '.', 'the root folder', module), functions,
              100 - over_30) AS message,
       -- No one symbol earns this.
       0 AS stake
FROM examples WHERE position = 1;

SELECT module, size FROM scratch.profile;
