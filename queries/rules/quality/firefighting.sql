-- id: firefighting
-- dimension: quality
-- severity: note
-- title: Files shaped by fixes
-- unit: lines of source
-- needs: history
-- about: history
-- threshold: min_fixes = 5
-- threshold: min_line_share = 0.2
-- threshold: min_spread_share = 0.1
-- threshold: min_commit_share = 0.25
-- reason: A file that is repaired again and again, until fixes have written a large part of it, is
--   being patched where it needs a design. Much must remain without the largest fix, since one
--   commit may also have reformatted the file.
-- remedy: Read the fixes together, find what they have in common, and mend that with a test.
WITH patched AS MATERIALIZED (
  SELECT f.file_id, f.path, h.known_lines, h.fix_lines, h.feature_lines, h.recent_fixes,
         h.recent_commits
  FROM files f JOIN file_histories h USING (file_id)
  WHERE f.role = 'source' AND f.code_lines IS NOT NULL AND h.recent_fixes >= :min_fixes
    AND h.fix_lines >= :min_line_share * h.known_lines
    AND h.recent_fixes >= :min_commit_share * h.recent_commits
), fix AS MATERIALIZED (
  SELECT p.file_id, b.first_line, b.last_line, b.commit_id
  FROM patched p CROSS JOIN blame b USING (file_id) CROSS JOIN commits c ON c.id = b.commit_id
  WHERE c.intent = 'fix'
), largest AS (
  SELECT file_id, max(lines) AS lines FROM (
    SELECT x.file_id, sum(x.last_line - x.first_line + 1) AS lines
    FROM fix x GROUP BY x.file_id, x.commit_id)
  GROUP BY file_id
), ranked AS (
  SELECT s.file_id, s.line, s.qualified_name,
         row_number() OVER (PARTITION BY s.file_id
                            ORDER BY count(DISTINCT x.commit_id) DESC, s.end_line - s.line, s.line) AS place
  FROM patched p CROSS JOIN symbols s USING (file_id)
  CROSS JOIN fix x ON x.file_id = s.file_id AND x.last_line >= s.line AND x.first_line <= s.end_line
  WHERE s.complexity IS NOT NULL GROUP BY s.file_id, s.symbol_id
)
SELECT p.path, r.line, r.qualified_name AS symbol, p.known_lines AS amount,
       format('bug fixes wrote %d of the file''s %d lines and features %d; %d of its %d recent commits are fixes',
              p.fix_lines, p.known_lines, p.feature_lines, p.recent_fixes, p.recent_commits) AS message
FROM patched p JOIN ranked r USING (file_id) JOIN largest l USING (file_id)
WHERE r.place = 1 AND p.fix_lines - l.lines >= :min_spread_share * p.known_lines;

SELECT f.module, sum(h.known_lines) AS size
FROM files f JOIN file_histories h USING (file_id)
WHERE f.role = 'source' AND f.code_lines IS NOT NULL AND h.recent_commits > 0 GROUP BY f.module;
