SELECT f.path, f.module, h.recent_commits AS commits, h.recent_fixes AS fixes, h.recent_authors AS authors,
       (SELECT sum(complexity) FROM symbols s WHERE s.file_id = f.file_id) AS complexity
FROM files f JOIN file_histories h USING (file_id)
WHERE f.role = 'source' AND h.recent_commits > 1 AND complexity > 0
ORDER BY h.recent_commits * complexity DESC, f.path LIMIT 120;
