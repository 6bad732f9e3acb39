-- id: scattered-dependency
-- dimension: dependencies
-- severity: note
-- title: Dependencies declared away from the others
-- unit: fetched dependencies
-- threshold: min_share = 0.75
-- threshold: min_dependencies = 4
-- needs: whole-tree
-- reason: Whoever audits or updates third-party code looks in the one folder where the rest are
--   declared, and misses this one.
-- remedy: Move the declaration beside the others, and include it from here.
SELECT d.path, min(d.line) AS line, d.name AS symbol,
       'is fetched here, while ' || home.dependencies || ' others are declared under ' || home.folder AS message
FROM fetched_dependencies d, dependency_homes home
WHERE home.share >= :min_share AND home.dependencies >= :min_dependencies AND home.folder <> ''
  AND d.is_reached AND d.mechanism NOT IN ('submodule', 'bazel', 'conan', 'vcpkg')
  AND d.name NOT IN (SELECT name FROM dependencies WHERE instr(path, home.folder) = 1)
  AND d.file_id NOT IN (
    SELECT file_id FROM build_symbols WHERE kind = 'project' AND path <> 'CMakeLists.txt')
  AND d.file_id NOT IN (SELECT file_id FROM files WHERE purpose IN ('example', 'tool'))
  AND NOT d.path REGEXP '(?i)(^|/)docs?/'
GROUP BY d.file_id, d.name;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies GROUP BY module;
