SELECT name, CASE coalesce(backend, '*') WHEN '*' THEN 'any' ELSE backend END AS backend, dtypes, path, line
FROM registrations WHERE kind = 'kernel' ORDER BY name, backend, path, line;
