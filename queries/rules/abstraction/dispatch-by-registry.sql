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
         count(DISTINCT r.file_id) AS files
  FROM registrations r JOIN files f USING (file_id)
  WHERE f.role = 'source' AND f.purpose = 'core' AND r.guard IS NOT '0'
    -- A guessed macro may as well instantiate a template or declare a property.
    AND (r.origin = 'profile' OR r.macro LIKE '%regist%')
  GROUP BY r.macro
), definitions AS (
  -- The bare columns are those of the longest, since another #if branch may define it as nothing.
  SELECT name, path, line, max(end_line - line) FROM symbols
  WHERE kind = 'macro' AND role = 'source' AND name IN (SELECT macro FROM registries) GROUP BY name
)
SELECT coalesce(d.path, r.path) AS path, coalesce(d.line, r.line) AS line, r.macro AS symbol,
       format('registers %,d names, from %,d files', names, files) AS message,
       iif(d.path IS NULL, 0, min(4, files / 15.0, names / 15.0)) AS stake
FROM registries r LEFT JOIN definitions d ON d.name = r.macro
WHERE files >= :min_files ORDER BY files DESC, r.macro LIMIT 2;

SELECT f.module, count(*) AS size
FROM registrations r JOIN files f USING (file_id) WHERE f.role = 'source' GROUP BY f.module;
