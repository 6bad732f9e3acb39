-- id: forked-dependency
-- dimension: dependencies
-- severity: note
-- title: Well-known dependencies taken from a fork
-- unit: fetched dependencies
-- reason: A fork gets upstream's fixes only when someone merges them, and it can vanish with its
--   owner's account.
-- remedy: Use the upstream repository, with a patch if one is needed. If the owner is upstream's
--   new home, add it to upstream_owners.
SELECT d.path, min(d.line) AS line, d.name AS symbol,
       'comes from ' || d.url || ', not from github.com/' ||
       iif(known.type = 'array', known.value ->> 0, known.value) AS message
FROM fetched_dependencies d
JOIN json_each((SELECT value FROM settings WHERE key = 'upstream_owners')) known ON known.key = d.name
WHERE d.url LIKE '%github.com_%/' || d.name || '%' AND NOT EXISTS (
  SELECT 1 FROM json_each(iif(known.type = 'array', known.value, json_array(known.value))) owner
  WHERE d.url LIKE '%github.com_' || owner.value || '/%')
GROUP BY d.file_id, d.name;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies GROUP BY module;
