-- id: unversioned-package
-- dimension: dependencies
-- severity: note
-- title: Required packages with no least version
-- unit: required system packages
-- reason: The build accepts whatever is installed, so a version that is too old fails late, with a
--   compiler error that does not name the cause.
-- remedy: Give find_package or pkg_check_modules the oldest version that works.
SELECT path, min(line) AS line, name AS symbol, path AS cause,
       'is required, but no least version is stated' AS message
FROM required_packages
WHERE name NOT IN (SELECT name FROM dependencies WHERE checks_version OR pin <> 'system')
GROUP BY name;

SELECT module, count(*) AS size
FROM (SELECT module, min(line) FROM required_packages GROUP BY name) GROUP BY module;
