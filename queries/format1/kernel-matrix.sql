-- title: The dtypes of each kernel on each backend
-- parameter: name = % -- The kernel's name; `%` stands for any text
-- parameter: backend = % -- The backend, as written or as a device
WITH typed AS (
  SELECT DISTINCT r.name, r.family, r.backend, r.device, d.value AS dtype
  FROM registrations r LEFT JOIN json_each(r.dtype_names) d
  WHERE r.kind = 'kernel' AND r.guard IS NOT '0' AND r.name GLOB replace(:name, '%', '*')
    AND (:backend = '%' OR r.backend LIKE :backend OR r.device LIKE :backend)
  ORDER BY r.name, r.family, r.backend, dtype
)
SELECT name, family, backend, device, group_concat(dtype, ', ') AS dtypes
FROM typed GROUP BY name, family, backend ORDER BY name, family, backend;
