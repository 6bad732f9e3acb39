-- title: Kernels that one device has and another lacks, after backend aliases
-- parameter: has = CPU -- The device that has the kernel
-- parameter: lacks = GPU -- The device that lacks it
-- parameter: family = % -- The registry to look in, where a framework has several
WITH kernels AS MATERIALIZED (
  SELECT name, family, upper(device) AS device, path, line, registration_id FROM registrations
  WHERE kind = 'kernel' AND guard IS NOT '0' AND coalesce(family, '') LIKE :family
)
SELECT name, family, path, line FROM kernels
WHERE registration_id IN (
    SELECT min(registration_id) FROM kernels WHERE device = upper(:has) GROUP BY name)
  AND name NOT IN (SELECT name FROM kernels WHERE device IN (upper(:lacks), '*'))
ORDER BY name;
