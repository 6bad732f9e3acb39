-- id: dtype-gap
-- dimension: abstraction
-- severity: note
-- title: Gradient kernels that lack a dtype
-- unit: gradient kernels
-- needs: whole-tree
-- reason: A model runs forward in that floating-point type and then fails in the backward pass.
--   Kernels that share no dtype with their gradient, such as those that turn real numbers into
--   complex ones, are not compared.
-- remedy: Add the dtype to the gradient's registration.
WITH kernels AS MATERIALIZED (
  SELECT r.name, r.device, r.family, r.path, r.line, min(r.registration_id),
         json_group_array(DISTINCT d.value) AS dtypes, max(d.value IS NULL) AS takes_any
  FROM registrations r JOIN files f USING (file_id) LEFT JOIN json_each(r.dtype_names) d
  WHERE r.kind = 'kernel' AND r.guard IS NOT '0' AND f.role = 'source' AND r.origin = 'profile'
  GROUP BY r.name, r.device, r.family
), compared AS MATERIALIZED (
  SELECT g.path, g.line, g.name, g.device, k.name AS forward, d.value AS dtype,
         instr(g.dtypes, json_quote(d.value)) > 0 AS is_met
  FROM kernels k CROSS JOIN kernels g
    ON g.name = k.name || (SELECT value ->> '$' FROM settings WHERE key = 'gradient_suffix')
   AND g.device = k.device AND g.family IS k.family
  CROSS JOIN json_each(k.dtypes) d
  WHERE NOT g.takes_any AND d.value REGEXP '^(b?float(16|32|64)?|double|half|complex.*)$'
)
SELECT path, line, name AS symbol,
       'lacks ' || group_concat(iif(is_met, NULL, dtype), ', ') || ' on ' || device || ', which '
         || forward || ' has there' AS message,
       name || ' ' || device AS identity, 1.5 AS stake
FROM compared GROUP BY path, line, name, device HAVING max(is_met) AND NOT min(is_met);

SELECT f.module, count(DISTINCT r.name || ' ' || r.device) AS size
FROM registrations r JOIN files f USING (file_id)
WHERE r.kind = 'kernel' AND r.guard IS NOT '0' AND f.role = 'source' AND r.origin = 'profile'
  AND r.name GLOB '*' || (SELECT value ->> '$' FROM settings WHERE key = 'gradient_suffix')
  AND r.dtype_names REGEXP '"(b?float(16|32|64)?|double|half|complex.*)"'
GROUP BY f.module;
