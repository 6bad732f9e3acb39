-- title: Why one file or folder depends on another: its direct includes, or else a shortest chain
-- parameter: from: path -- The dependent file or folder.
-- parameter: to: path -- The file or folder that it depends on.
WITH RECURSIVE edges AS MATERIALIZED (
  SELECT file_id, target_id, line FROM includes WHERE target_id NOT NULL
),
sources AS MATERIALIZED (
  SELECT file_id FROM files WHERE is_under(path, rtrim(:from, '/')) AND NOT is_under(path, rtrim(:to, '/'))
),
targets AS MATERIALIZED (SELECT file_id FROM files WHERE is_under(path, rtrim(:to, '/'))),
direct AS MATERIALIZED (SELECT * FROM edges WHERE file_id IN sources AND target_id IN targets),
reached(file_id, steps) AS (
  SELECT file_id, 0 FROM sources WHERE NOT EXISTS (SELECT 1 FROM direct)
  UNION
  SELECT e.target_id, r.steps + 1 FROM reached r JOIN edges e USING (file_id) WHERE r.steps < 30
),
distance AS MATERIALIZED (SELECT file_id, min(steps) AS steps FROM reached GROUP BY file_id),
chain(file_id, steps, target_id) AS (
  SELECT * FROM (SELECT file_id, steps, NULL FROM distance WHERE file_id IN targets ORDER BY steps, file_id LIMIT 1)
  UNION ALL
  SELECT (SELECT min(e.file_id) FROM edges e JOIN distance d USING (file_id)
          WHERE e.target_id = c.file_id AND d.steps = c.steps - 1), c.steps - 1, c.file_id
  FROM chain c WHERE c.steps > 0
),
shown AS (
  SELECT 1 AS step, * FROM direct
  UNION ALL
  SELECT c.steps + 1, e.* FROM chain c JOIN edges e USING (file_id, target_id)
)
SELECT s.step, f.path, s.line, t.path AS includes
FROM shown s JOIN files f ON f.file_id = s.file_id JOIN files t ON t.file_id = s.target_id
ORDER BY 1, 2, 3;
