-- id: unused-version-pin
-- dimension: dependencies
-- severity: warning
-- title: Declared versions that the build ignores
-- unit: fetched dependencies
-- reason: A reader takes the variable for the version in use, and an update that edits it changes
--   nothing.
-- remedy: Delete the variable, or pass it to the command that fetches the dependency.
SELECT s.path, min(s.line) AS line, s.name AS symbol,
       'is set to ' || s.value || ' but never read; ' || d.name || ' comes from ' ||
       iif(d.pin = 'submodule', 'the submodule at ' || substr(d.revision, 1, 7), d.url) AS message
FROM build_symbols s JOIN (
  SELECT file_id, name, pin, revision, url, max(pin = 'submodule') FROM fetched_dependencies
  GROUP BY file_id HAVING count(DISTINCT name) = 1) d USING (file_id)
WHERE s.kind = 'pin' AND s.is_read = 0 AND (d.pin = 'submodule' OR d.url IS NOT NULL)
  -- A plain version number may be there only to label a fixed download.
  AND (d.pin = 'submodule' OR NOT s.name REGEXP '(?i)_VER(SION)?$')
GROUP BY s.file_id, s.name;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies GROUP BY module;
