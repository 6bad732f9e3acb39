-- id: orphaned-code
-- dimension: quality
-- severity: note
-- title: Files whose only author has left
-- unit: lines of source
-- needs: history
-- about: history
-- status: hidden
-- threshold: min_lines = 300
-- threshold: min_share = 0.9
-- threshold: absent_days = 365
-- threshold: min_owner_commits = 3
-- threshold: min_commits_since = 50
-- reason: One person wrote nearly all of the file and no longer commits, so whoever changes it next
--   has nobody to ask. Lines from imports, refactorings and sweeps over the tree count for nobody.
--   A file that arrived whole may have been moved or copied, so it must have grown over several of
--   the author's commits. Others must have gone on committing, or absence shows nothing.
-- remedy: Give the file an owner who reads it, tests it and writes down what it assumes.
WITH orphan AS MATERIALIZED (
  SELECT f.file_id, f.path, f.lines, h.owner, h.owner_lines, h.owner_time
  FROM files f JOIN file_histories h USING (file_id)
  WHERE f.role = 'source' AND f.code_lines >= :min_lines AND h.owner_lines >= :min_share * f.lines
    AND h.owner_time < (SELECT time FROM revisions WHERE is_shown) - :absent_days * 86400
    AND :min_owner_commits <= (
      SELECT count(*) FROM blame_sums b WHERE b.file_id = f.file_id AND b.person = h.owner)
    AND :min_commits_since <= (SELECT count(*) FROM (
      SELECT 1 FROM commits WHERE time > h.owner_time AND NOT is_bot
      LIMIT CAST(:min_commits_since AS INTEGER)))
), ranked AS (
  SELECT o.*, s.line, s.qualified_name,
         row_number() OVER (PARTITION BY o.file_id ORDER BY s.end_line - s.line DESC, s.line) AS place
  FROM orphan o CROSS JOIN symbols s USING (file_id)
  WHERE s.is_definition AND s.kind IN ('class', 'struct', 'function', 'method')
    AND s.qualified_name IS NOT NULL
)
SELECT path, line, qualified_name AS symbol, lines AS amount, owner AS cause,
       format('%d of the file''s %d lines are from %s, who last committed on %s',
              owner_lines, lines, owner, date(owner_time, 'unixepoch')) AS message
FROM ranked WHERE place = 1;

SELECT f.module, sum(f.lines) AS size
FROM files f JOIN file_histories h USING (file_id)
WHERE f.role = 'source' AND f.code_lines IS NOT NULL AND h.owner IS NOT NULL GROUP BY f.module;
