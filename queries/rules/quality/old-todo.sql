-- id: old-todo
-- dimension: quality
-- severity: note
-- title: Old TODO comments
-- unit: lines of code
-- status: advisory
-- threshold: max_days = 730
-- needs: history
-- about: history
-- reason: A TODO that has stood for years is either a known fault that nobody tracks or no longer
--   true. Only those that speak of a fault or a stopgap are reported, and no ideas or questions.
-- remedy: Do it, move it to the issue tracker, or delete it.
SELECT m.path, m.line, coalesce(m.symbol, file_name(m.path)) AS symbol,
       'has a reminder that is unchanged since ' || date(b.time, 'unixepoch') || ': ' || m.detail AS message,
       m.detail AS identity, b.commit_id
FROM code_marks m JOIN files f USING (file_id) CROSS JOIN blame b
WHERE f.role = 'source' AND m.kind = 'todo' AND m.detail NOT GLOB '*[?]'
  AND m.detail REGEXP '(?i)\b(fix|bug|wrong|incorrect|broken|leak|race|crash|overflow|unsafe|hack|workaround|temporar|remove)|修复|临时|删除'
  AND b.file_id = m.file_id AND m.line BETWEEN b.first_line AND b.last_line
  AND (SELECT time FROM revisions WHERE is_shown) - b.time > :max_days * 86400;

SELECT module, sum(code_lines) AS size
FROM files WHERE role = 'source' AND code_lines > 0 GROUP BY module;
