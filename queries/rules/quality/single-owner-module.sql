-- id: single-owner-module
-- dimension: quality
-- severity: note
-- title: Modules with one owner
-- unit: lines of source
-- needs: history
-- about: history
-- status: hidden
-- threshold: min_lines = 2000
-- threshold: min_share = 0.8
-- threshold: min_team = 5
-- reason: In a project of many people, a module that only one of them has written stalls when that
--   person is away. Whoever moved or restored a folder can pass for its author.
-- remedy: Have a second person review its changes and make some of them.
WITH owned AS MATERIALIZED (
  SELECT f.file_id, f.module, f.lines, h.owner, h.owner_lines
  FROM files f JOIN file_histories h USING (file_id)
  WHERE f.role = 'source' AND f.code_lines IS NOT NULL
), share AS (
  SELECT module, owner, sum(owner_lines) AS owner_lines,
         sum(sum(lines)) OVER (PARTITION BY module) AS lines
  FROM owned GROUP BY module, owner
), lone AS MATERIALIZED (
  SELECT * FROM share
  WHERE owner IS NOT NULL AND lines >= :min_lines AND owner_lines >= :min_share * lines
    AND (SELECT count(DISTINCT owner) FROM owned) >= :min_team
), ranked AS (
  SELECT l.*, s.path, s.line, s.qualified_name,
         row_number() OVER (PARTITION BY l.module
                            ORDER BY o.owner_lines DESC, s.end_line - s.line DESC, s.path, s.line) AS place
  FROM lone l CROSS JOIN owned o USING (module, owner) CROSS JOIN symbols s USING (file_id)
  WHERE s.is_definition AND s.kind IN ('class', 'struct', 'function', 'method')
    AND s.qualified_name IS NOT NULL
)
SELECT path, line, qualified_name AS symbol, lines AS amount, owner AS cause,
       format('%s wrote at least %d%% of the %,d source lines in %s',
              owner, 100 * owner_lines / lines, lines,
              iif(module = '.', 'the root folder', module)) AS message
FROM ranked WHERE place = 1;

SELECT module, sum(lines) AS size FROM files
WHERE role = 'source' AND code_lines IS NOT NULL GROUP BY module;
