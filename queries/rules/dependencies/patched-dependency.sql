-- id: patched-dependency
-- dimension: dependencies
-- severity: note
-- title: Dependencies that the build patches
-- unit: fetched dependencies
-- status: advisory
-- reason: Each patch must be carried to every new version, so patched dependencies are updated
--   late.
-- remedy: Send the change upstream, and drop the patch with the release that has it.
SELECT d.path, min(d.line) AS line, d.name AS symbol,
       'is patched with ' || replace(group_concat(DISTINCT file_name(p.value)), ',', ', ') AS message
FROM fetched_dependencies d, json_each(d.patches) p WHERE d.mechanism <> 'git checkout'
  -- A clone in one of a project's steps shares that project's patches.
  AND NOT (d.mechanism = 'git clone' AND (d.file_id, d.line) IN (
    SELECT file_id, line FROM fetched_dependencies
    WHERE mechanism = 'ExternalProject' AND patches IS NOT NULL))
GROUP BY d.file_id, d.name;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies GROUP BY module;
