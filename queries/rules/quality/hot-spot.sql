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
-- reason: Complex code that nobody touches costs little. Complex code that changes all the time is
--   where reviews take longest and faults gather.
-- remedy: Split this function first, along the lines on which it keeps changing, and put tests
--   round it.
WITH candidate AS MATERIALIZED (
  SELECT s.file_id, s.path, s.line, s.end_line, s.qualified_name, s.complexity,
         h.recent_commits, h.recent_authors
  FROM file_histories h CROSS JOIN symbols s USING (file_id)
  WHERE h.recent_commits >= :min_commits AND s.role = 'source' AND s.complexity >= :min_complexity
), touched AS MATERIALIZED (
  SELECT c.*, (
    SELECT count(DISTINCT b.commit_id) FROM blame b
    WHERE b.file_id = c.file_id AND b.last_line >= c.line AND b.first_line <= c.end_line
      AND b.commit_id IN (SELECT commit_id FROM recent_commits)) AS commits
  FROM candidate c
), ranked AS (
  SELECT *, row_number() OVER (PARTITION BY file_id ORDER BY commits * complexity DESC, line) AS place
  FROM touched WHERE commits >= :min_function_commits
)
SELECT path, line, qualified_name AS symbol, recent_commits AS amount,
       format('complexity %d, with lines from %d recent commits; its file had %d, by %d %s',
              complexity, commits, recent_commits, recent_authors,
              iif(recent_authors = 1, 'person', 'people')) AS message
FROM ranked WHERE place = 1;

SELECT f.module, sum(h.recent_commits) AS size
FROM files f JOIN file_histories h USING (file_id)
WHERE f.role = 'source' AND f.code_lines IS NOT NULL GROUP BY f.module;
