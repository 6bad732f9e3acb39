-- title: The headers that cost most to touch: the source files that a change rebuilds, times its recent commits, with the includes that may mean it and are unresolved
-- parameter: folder: path = . -- Where to look.
-- parameter: count = 30 -- How many to list.
WITH costly AS MATERIALIZED (
  SELECT f.file_id, f.path, m.fan_in, m.dependents, h.recent_commits,
         m.dependents * max(coalesce(h.recent_commits, 1), 1) AS cost
  FROM files f JOIN file_metrics m USING (file_id) LEFT JOIN file_histories h USING (file_id)
  WHERE f.is_header AND m.dependents > 0 AND (:folder = '.' OR is_under(f.path, rtrim(:folder, '/')))
  ORDER BY cost DESC, f.path LIMIT :count
),
open_includes AS MATERIALIZED (
  SELECT file_name(spelling) AS name, count(*) AS includes FROM includes
  WHERE resolution IN ('ambiguous', 'unresolved') GROUP BY 1
)
SELECT c.path, c.cost, c.dependents AS rebuilds, c.recent_commits, c.fan_in AS direct_includers,
       coalesce(o.includes, 0) AS unresolved
FROM costly c LEFT JOIN open_includes o ON o.name = file_name(c.path) ORDER BY c.cost DESC, c.path;
