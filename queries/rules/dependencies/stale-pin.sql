-- id: stale-pin
-- dimension: dependencies
-- severity: note
-- title: Pins unchanged for years
-- unit: pins with a known age
-- threshold: max_years = 3
-- needs: history
-- about: history
-- reason: A dependency that is never updated misses its security fixes, and the longer the wait the
--   harder the update.
-- remedy: Update it, or say beside the pin why it must stay.
WITH dated AS (
  SELECT d.file_id, d.name, d.pin_path AS path, d.pin_line AS line, b.commit_id, b.time,
         coalesce(d.version, substr(iif(d.pin = 'hash', d.source_commit, d.revision), 1, 7), d.url) AS pin
  FROM fetched_dependencies d CROSS JOIN blame b
  WHERE d.pin <> 'branch' AND b.path = d.pin_path AND d.pin_line BETWEEN b.first_line AND b.last_line
  UNION ALL
  SELECT d.file_id, d.name, d.path, d.line, c.commit_id, c.commit_time, substr(d.revision, 1, 7)
  FROM fetched_dependencies d CROSS JOIN changes c WHERE d.pin = 'submodule' AND c.path = d.folder)
SELECT path, line, name AS symbol, commit_id,
       'pinned to ' || pin || ' since at least ' || date(max(time), 'unixepoch') AS message
FROM dated GROUP BY file_id, name
HAVING count(time) = count(*)
   AND max(time) < (SELECT time FROM revisions WHERE is_shown) - :max_years * 365.25 * 86400;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies
WHERE pin = 'submodule' OR (pin <> 'branch' AND pin_line IS NOT NULL) GROUP BY module;
