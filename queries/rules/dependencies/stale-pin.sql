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
SELECT d.pin_path AS path, d.pin_line AS line, d.name AS symbol, b.commit_id,
       'pinned to ' || coalesce(d.version, substr(d.revision, 1, 7), d.url) || ' since ' ||
       date(max(b.time), 'unixepoch') AS message
FROM fetched_dependencies d CROSS JOIN blame b
WHERE d.pin <> 'branch' AND b.path = d.pin_path AND d.pin_line BETWEEN b.first_line AND b.last_line
GROUP BY d.file_id, d.name
HAVING count(b.time) = count(*)
   AND max(b.time) < (SELECT time FROM revisions WHERE is_shown) - :max_years * 365.25 * 86400;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies
WHERE pin <> 'branch' AND pin_line IS NOT NULL GROUP BY module;
