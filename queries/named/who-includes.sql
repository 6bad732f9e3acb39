-- title: The files that include a header, directly or through others
-- parameter: header: file -- Its path, or the end of its path.
-- parameter: depth = 1 -- How many includes to follow.
WITH RECURSIVE edges AS MATERIALIZED (
  SELECT file_id, target_id, line FROM includes WHERE target_id NOT NULL
),
reached(file_id, depth) AS (
  SELECT file_id, 0 FROM files WHERE path = :header OR substr(path, -length(:header) - 1) = '/' || :header
  UNION
  SELECT e.file_id, r.depth + 1 FROM reached r JOIN edges e ON e.target_id = r.file_id
  WHERE r.depth < min(:depth, 50)
)
SELECT f.path, e.line, t.path AS includes, min(r.depth) + 1 AS depth
FROM reached r JOIN edges e ON e.target_id = r.file_id
JOIN files f ON f.file_id = e.file_id JOIN files t ON t.file_id = r.file_id
WHERE r.depth < :depth
GROUP BY e.file_id ORDER BY 4, 1, 2;
