-- id: movable-tag
-- dimension: dependencies
-- severity: note
-- title: Dependencies pinned only by a git tag
-- unit: fetched dependencies
-- status: advisory
-- reason: Whoever controls a repository can move or delete a tag, and the build would not notice. A
--   commit id names one tree for good.
-- remedy: Write the tag's commit id, and keep the tag in a comment beside it.
SELECT coalesce(pin_path, path) AS path, min(coalesce(pin_line, line)) AS line, name AS symbol,
       'pinned only by the tag ' || replace(group_concat(DISTINCT version), ',', ' or ') AS message
FROM fetched_dependencies WHERE pin = 'tag' AND url IS NOT NULL AND folder IS NULL
GROUP BY file_id, name;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies GROUP BY module;
