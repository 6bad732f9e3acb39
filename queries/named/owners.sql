-- title: Who wrote the lines of a file or folder
-- parameter: path = . -- A file or folder, from the repository's root
WITH written AS MATERIALIZED (
  SELECT b.commit_id, sum(b.last_line - b.first_line + 1) AS lines
  FROM files f CROSS JOIN blame b USING (file_id)
  WHERE :path = '.' OR is_under(f.path, rtrim(:path, '/')) GROUP BY b.commit_id
)
SELECT c.person AS author, sum(w.lines) AS lines,
       round(100.0 * sum(w.lines) / (SELECT sum(lines) FROM written), 1) AS percent,
       count(c.id) AS commits, date(max(c.time), 'unixepoch') AS newest_line
FROM written w LEFT JOIN commits c ON c.id = w.commit_id
GROUP BY c.person ORDER BY 2 DESC, 1;
