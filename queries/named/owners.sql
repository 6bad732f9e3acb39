-- title: Who owns a file or folder: by CODEOWNERS, then by the lines that people wrote, bots aside. A row with no author counts what is not known
-- parameter: path: path = . -- A file or folder, from the repository's root
WITH inside AS MATERIALIZED (SELECT file_id FROM files WHERE :path = '.' OR is_under(path, rtrim(:path, '/'))),
bots AS MATERIALIZED (
  SELECT person FROM revision_author WHERE is_bot AND person NOT NULL AND revision_id = (SELECT id FROM shown_revision)
),
written AS MATERIALIZED (
  SELECT b.person, b.time, sum(b.lines) AS lines
  FROM inside CROSS JOIN blame_sums b USING (file_id)
  WHERE coalesce(b.person, '') NOT IN bots GROUP BY b.commit_key
),
assigned AS MATERIALIZED (SELECT DISTINCT owner, file_id FROM code_owners),
found AS (
  SELECT o.owner AS author, NULL AS lines, round(100.0 * count(*) / (SELECT count(*) FROM inside), 1) AS percent,
         NULL AS commits, NULL AS newest_line, 'CODEOWNERS' AS source, count(*) AS files
  FROM inside LEFT JOIN assigned o USING (file_id) WHERE EXISTS (SELECT 1 FROM assigned) GROUP BY o.owner
  UNION ALL
  SELECT person, sum(lines), round(100.0 * sum(lines) / (SELECT sum(lines) FROM written), 1),
         count(time), date(max(time), 'unixepoch'), 'blame', NULL
  FROM written GROUP BY person
)
SELECT * FROM found ORDER BY source = 'blame', lines DESC, author IS NULL, files DESC, author;
