-- A column of the matrix is a device, so that a backend's alias does not look like a gap.
SELECT name, CASE coalesce(device, '*') WHEN '*' THEN 'any' ELSE device END AS backend,
       backend AS written_backend, dtype_names AS dtypes, path, line
FROM registrations WHERE kind = 'kernel' ORDER BY 1, 2, path, line;
