-- A column of the matrix is a device, so that a backend's alias does not look like a gap.
SELECT name, CASE coalesce(device, '?') WHEN '*' THEN 'any' WHEN '?' THEN 'unknown' ELSE device END AS backend,
       backend AS written_backend, dtype_names AS dtypes, path, line, kind, dtype_scope
FROM registrations WHERE kind IN ('kernel', 'fallback', 'stub') AND is_own IS NOT 0 AND guard IS NOT '0'
ORDER BY 1, 2, path, line;
