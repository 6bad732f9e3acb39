-- id: floating-dependency
-- dimension: dependencies
-- severity: error
-- title: Dependencies that follow a branch
-- unit: fetched dependencies
-- reason: A branch moves. The same commit of this project builds different code from one day to the
--   next, and an old release may stop building.
-- remedy: Name a commit id, or at least a release tag.
SELECT coalesce(pin_path, path) AS path, min(coalesce(pin_line, line)) AS line, name AS symbol,
       'follows ' || coalesce('the branch ' || version, 'the default branch') ||
       coalesce(' of ' || url, '') AS message
FROM fetched_dependencies WHERE pin = 'branch' GROUP BY file_id, name;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies GROUP BY module;
