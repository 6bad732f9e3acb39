-- id: dispatch-by-registry
-- dimension: abstraction
-- severity: strength
-- title: Registries that many files fill
-- unit: registrations
-- threshold: min_files = 5
-- reason: Each case registers itself beside its code, so a new one needs no change to a central
--   switch.
-- remedy: Add new cases through the same macro.
WITH registries AS (
  SELECT r.macro, r.path, r.line, min(r.registration_id), count(DISTINCT r.name) AS names,
         count(DISTINCT r.file_id) AS files, count(DISTINCT nullif(r.device, '*')) AS devices
  FROM registrations r JOIN files f USING (file_id)
  WHERE f.role = 'source' AND r.guard IS NOT '0' GROUP BY r.macro
)
SELECT path, line, macro AS symbol,
       names || ' names register themselves through it, from ' || files || ' files'
         || iif(devices > 1, ' and for ' || devices || ' devices', '') AS message
FROM registries WHERE files >= :min_files ORDER BY files DESC, macro LIMIT 2;

SELECT f.module, count(*) AS size
FROM registrations r JOIN files f USING (file_id) WHERE f.role = 'source' GROUP BY f.module;
