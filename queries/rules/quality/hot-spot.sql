-- id: hot-spot
-- dimension: quality
-- severity: warning
-- title: Hot spots
-- unit: recent changes to source files
-- needs: history
-- about: history
-- threshold: min_commits = 10
-- threshold: min_complexity = 25
-- threshold: min_function_commits = 5
-- threshold: max_days = 730
-- reason: Complex code that keeps changing is where reviews take longest and faults gather. Complex
--   code that nobody touches costs little. The labels of a switch read as a table and do not count,
--   nor do commits that only format.
-- remedy: Split this function first, along the lines on which it keeps changing, and put tests
--   round it.
WITH fresh AS MATERIALIZED (
  -- In a quiet repository, the recent commits reach back many years.
  SELECT c.id FROM recent_commits r CROSS JOIN commits c ON c.id = r.commit_id
  WHERE c.intent IS NOT 'style'
    AND c.commit_time >= (SELECT time FROM revisions WHERE is_shown) - :max_days * 86400
), candidate AS MATERIALIZED (
  SELECT s.file_id, s.path, s.line, s.end_line, s.qualified_name,
         s.complexity - s.switch_cases AS complexity, s.switch_cases, s.statements,
         h.recent_commits, h.recent_authors
  FROM file_histories h CROSS JOIN symbols s USING (file_id)
  WHERE h.recent_commits >= :min_commits AND s.role = 'source'
    AND s.complexity - s.switch_cases >= :min_complexity
), touched AS MATERIALIZED (
  SELECT c.*, (
    SELECT count(DISTINCT b.commit_id) FROM blame b
    WHERE b.file_id = c.file_id AND b.last_line >= c.line AND b.first_line <= c.end_line
      AND b.commit_id IN fresh) AS commits
  FROM candidate c
), ranked AS (
  SELECT *, row_number() OVER (PARTITION BY file_id ORDER BY commits * complexity DESC, line) AS place
  FROM touched WHERE commits >= :min_function_commits
)
SELECT path, line, qualified_name AS symbol, recent_commits AS amount,
       format('has complexity %d%s, and lines from %d recent commits; its file had %d, by %d %s',
              complexity, iif(switch_cases > 0, ' without case labels', ''), commits,
              recent_commits, recent_authors, iif(recent_authors = 1, 'person', 'people')) AS message,
       -- One with a branch for each statement is a table, which grows by a row for each new case.
       iif(complexity >= 2 * :min_complexity AND statements > 1.1 * complexity,
           min(6, complexity * commits / 250.0), 0) AS stake
FROM ranked WHERE place = 1;

SELECT f.module, sum(h.recent_commits) AS size
FROM files f JOIN file_histories h USING (file_id)
WHERE f.role = 'source' AND f.code_lines IS NOT NULL GROUP BY f.module;
