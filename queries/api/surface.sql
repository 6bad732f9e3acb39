-- For src/compare/api/surface.cpp: all that the public headers and their includes declare. The last
-- column is NULL for what `public_api` does not list.
WITH RECURSIVE edges AS MATERIALIZED (SELECT file_id, target_id FROM includes WHERE target_id NOT NULL),
reached(file_id) AS (
  SELECT file_id FROM public_headers
  UNION SELECT e.target_id FROM reached JOIN edges e USING (file_id)
),
listed AS MATERIALIZED (SELECT * FROM public_api),
parents AS MATERIALIZED (
  SELECT b.file_id, b.symbol_id, group_concat(b.base) AS names
  FROM reached CROSS JOIN bases b USING (file_id) WHERE b.access = 'public' GROUP BY 1, 2
)
SELECT s.kind, s.name, s.qualified_name, f.path, s.line, s.flags, s.access, s.parameters,
       coalesce(l.signature, (SELECT t.signature FROM signatures t WHERE t.file_id = r.file_id AND t.symbol_id = s.seq), s.name),
       g.template_head, g.type, g.qualifiers, g.parameters, p.names, l.is_deprecated
FROM reached r
CROSS JOIN files f USING (file_id)
CROSS JOIN symbol s ON s.blob_id = f.blob_id
LEFT JOIN signature g ON g.blob_id = s.blob_id AND g.symbol = s.seq
LEFT JOIN parents p ON p.file_id = r.file_id AND p.symbol_id = s.seq
LEFT JOIN listed l ON l.file_id = r.file_id AND l.symbol_id = s.seq
WHERE s.name NOT NULL AND s.kind <> 'namespace'
UNION ALL
SELECT kind, signature, qualified_name, path, line, 0, 0, 0, signature, NULL, NULL, NULL, NULL, NULL, 0
FROM listed WHERE symbol_id IS NULL
ORDER BY 4, 5;
