-- title: Who wrote the lines of a file or folder
-- parameter: path = . -- A file or folder, from the repository's root
WITH written AS MATERIALIZED (
  SELECT b.person, b.time, sum(b.lines) AS lines
  FROM files f CROSS JOIN blame_sums b USING (file_id)
  WHERE :path = '.' OR is_under(f.path, rtrim(:path, '/')) GROUP BY b.commit_key
)
SELECT person AS author, sum(lines) AS lines,
       round(100.0 * sum(lines) / (SELECT sum(lines) FROM written), 1) AS percent,
       count(time) AS commits, date(max(time), 'unixepoch') AS newest_line
FROM written GROUP BY person ORDER BY 2 DESC, 1;
