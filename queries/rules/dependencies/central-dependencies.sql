-- id: central-dependencies
-- dimension: dependencies
-- severity: strength
-- title: Dependencies declared in one place
-- unit: fetched dependencies
-- threshold: min_share = 0.75
-- threshold: min_dependencies = 4
-- needs: whole-tree
-- reason: One folder answers what third-party code the project uses.
-- remedy: Keep new declarations there.
SELECT d.path, d.line, d.name AS symbol, 'central' AS identity,
       'is one of ' || home.dependencies || ' dependencies declared together under ' || home.folder AS message
FROM fetched_dependencies d, dependency_homes home
WHERE home.share >= :min_share AND home.dependencies >= :min_dependencies AND home.folder <> ''
  AND d.is_reached AND instr(d.path, home.folder) = 1
ORDER BY d.path, d.line, d.name LIMIT 1;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies GROUP BY module;
