-- id: against-layers
-- dimension: architecture
-- weight: 2
-- title: Includes against the layering
-- unit: includes between core files
-- rules: layer-violation, module-cycle, upward-include, header-cycle, private-include, hub-header
-- prior: 500
-- least: 1
-- step: 0.005
-- reason: An include that points up, closes a cycle, reaches into another module's internals or
--   loads a hub ties two parts together, so that neither can be built, tested or replaced alone.
-- remedy: Move what both need into the lower module, or the including file into the upper one.
WITH cited AS (
  SELECT file_id, line, symbol, rule, count(*) OVER (PARTITION BY file_id, line) AS rules
  FROM measure_findings WHERE measure = 'against-layers')
SELECT file_id, line, symbol, rule, 1.0 / rules AS amount, 0 AS population FROM cited
UNION ALL
SELECT file_id, NULL, NULL, NULL, 0, count(*) FROM includes
WHERE file_id IN (SELECT file_id FROM core_files) AND target_id IN (SELECT file_id FROM core_files)
GROUP BY file_id;
