-- id: unversioned-package
-- dimension: dependencies
-- severity: note
-- title: Required packages with no least version
-- unit: required system packages
-- status: advisory
-- reason: The build accepts whatever is installed, so a version that is too old fails late, with a
--   compiler error that does not name the cause. Only packages that every build needs are judged.
-- remedy: Give find_package or pkg_check_modules the oldest version that works.
SELECT path, min(line) AS line, name AS symbol, path AS cause,
       'is required, but no least version is stated' AS message
FROM required_packages p
WHERE guard IS NULL AND file_id NOT IN (SELECT file_id FROM files WHERE purpose IN ('example', 'tool'))
  AND name NOT IN (SELECT name FROM dependencies WHERE checks_version OR pin <> 'system')
  -- A module that fetches one project and then finds a package is looking inside what it fetched.
  AND NOT EXISTS (
    SELECT 1 FROM fetched_dependencies d
    WHERE d.file_id = p.file_id AND file_name(d.path) <> 'CMakeLists.txt'
    GROUP BY d.file_id HAVING count(DISTINCT d.name) = 1 AND min(d.line) < p.line)
GROUP BY name;

SELECT module, count(*) AS size
FROM (SELECT module, min(line) FROM required_packages GROUP BY name) GROUP BY module;
