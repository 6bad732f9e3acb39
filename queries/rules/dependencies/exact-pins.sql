-- id: exact-pins
-- dimension: dependencies
-- severity: strength
-- title: Dependencies pinned to exact content
-- unit: fetched dependencies
-- threshold: min_share = 0.5
-- reason: A submodule, a commit id or a hash gives every build the same code.
-- remedy: Pin new dependencies the same way.
WITH declared AS (
  SELECT path, line, name, NOT max(revision IS NULL) OVER same AS is_exact,
         min(pin = 'submodule') OVER same AS is_submodule,
         row_number() OVER (same ORDER BY path, line) AS place
  FROM fetched_dependencies WINDOW same AS (PARTITION BY name)),
pinned AS (SELECT * FROM declared WHERE place = 1),
total AS (SELECT sum(is_exact) AS exact, count(*) AS fetched,
                 sum(is_exact AND NOT is_submodule) AS chosen FROM pinned)
SELECT path, line, name AS symbol, 'exact' AS identity,
       'is pinned by submodule, commit or hash, as are ' || exact || ' of the ' || fetched ||
       ' fetched dependencies' AS message,
       -- A submodule is pinned by its nature, which earns no praise.
       chosen >= 3 AND exact >= 0.8 * fetched AS stake
FROM pinned, total WHERE is_exact AND exact >= 2 AND exact >= :min_share * fetched
ORDER BY is_submodule, path, line, name LIMIT 1;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies GROUP BY module;
