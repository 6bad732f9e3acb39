-- title: The dtypes of each kernel on each backend
-- parameter: name: registration = % -- The kernel's name; `%` stands for any text
-- parameter: backend: backend = % -- The backend, as written or as a device
WITH typed AS (
  SELECT DISTINCT r.name, r.family, r.backend, r.device, d.value AS dtype,
         min(r.dtype_scope) OVER cell AS dtype_scope, max(r.origin) OVER cell AS origin
  FROM registrations r LEFT JOIN json_each(r.dtype_names) d
  WHERE r.kind = 'kernel' AND r.is_own AND r.guard IS NOT '0' AND r.name GLOB replace(:name, '%', '*')
    AND (:backend = '%' OR r.backend LIKE :backend OR r.device LIKE :backend)
  WINDOW cell AS (PARTITION BY r.name, r.family, r.backend, r.device)
  ORDER BY r.name, r.family, r.backend, dtype
)
SELECT name, family, backend, device, group_concat(dtype, ', ') AS dtypes,
       min(dtype_scope) AS dtype_scope, max(origin) AS origin
FROM typed GROUP BY name, family, backend, device ORDER BY name, family, backend;
