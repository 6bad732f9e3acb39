-- title: Source files by recent commits times complexity
-- parameter: limit = 30 -- How many files to list
SELECT h.path, h.recent_commits, h.recent_fixes, h.recent_authors,
       sum(s.complexity) AS complexity, max(s.complexity) AS worst_function,
       h.recent_commits * sum(s.complexity) AS heat
FROM file_histories h CROSS JOIN symbols s USING (file_id)
WHERE s.role = 'source' AND s.complexity IS NOT NULL AND h.recent_commits > 0
GROUP BY h.file_id ORDER BY heat DESC, h.path LIMIT :limit;
