-- id: copyleft-dependency
-- dimension: dependencies
-- severity: warning
-- title: Copyleft code in a permissive project
-- unit: libraries with a known licence
-- status: advisory
-- needs: whole-tree
-- reason: Whoever ships a build with this library must meet its copyleft terms, which the project's
--   own licence does not lead them to expect.
-- remedy: Replace the library, or keep it behind an option that is off and say so beside the licence.
CREATE TABLE scratch.licensed AS
SELECT d.*, own.license AS own_license
FROM dependencies d, (
  SELECT min(license) AS license FROM license_files WHERE folder = '.'
  HAVING count(license) > 0 AND count(copyleft) = 0) own
WHERE d.license NOT NULL AND d.is_reached IS NOT 0 AND NOT d.is_tool;

SELECT d.path, min(d.line) AS line, d.name AS symbol,
       'is under ' || d.license || ' and is ' ||
       iif(d.pin = 'vendored', 'compiled into', iif(count(d.guard) = count(*), 'an option of', 'used by')) ||
       ' a project under ' || d.own_license AS message,
       iif(d.copyleft = 'program' AND sum(d.guard IS NULL AND d.is_required IS NOT 0), 'warning', 'note')
         AS severity
FROM scratch.licensed d JOIN files declaring USING (file_id)
-- The LGPL asks little of a program that links the system's shared library.
WHERE (d.copyleft = 'program' OR (d.copyleft = 'library' AND d.pin = 'vendored'))
  AND iif(d.pin = 'vendored', EXISTS (
        SELECT 1 FROM files copy JOIN includes i ON i.target_id = copy.file_id
        JOIN files user ON user.file_id = i.file_id
        WHERE is_under(copy.path, d.folder) AND user.role = 'source' AND user.purpose = 'core'),
      declaring.purpose = 'core' AND declaring.role <> 'test')
GROUP BY d.name;

SELECT module, count(DISTINCT name) AS size FROM scratch.licensed GROUP BY module;
