-- id: forked-dependency
-- dimension: dependencies
-- severity: note
-- title: Well-known dependencies taken from a fork
-- unit: fetched dependencies
-- reason: A fork gets upstream's fixes only when someone merges them, and it can vanish with its
--   owner's account.
-- remedy: Use the upstream repository, with a patch if one is needed. If the owner is upstream's
--   new home, add it to the library's `sources` in assay.toml.
SELECT path, min(line) AS line, name AS symbol,
       'comes from ' || url || ', not from ' || upstream AS message
FROM fetched_dependencies WHERE is_fork GROUP BY file_id, name;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies GROUP BY module;
