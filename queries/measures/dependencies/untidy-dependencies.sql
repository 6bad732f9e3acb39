-- id: untidy-dependencies
-- dimension: dependencies
-- weight: 1
-- title: Third parties that are scattered, forked, overridden or unlicensed
-- unit: third parties
-- rules: missing-license, *
-- prior: 20
-- step: 0.1
-- lacking: fewer than three third parties are fetched, copied or required
-- reason: An upgrade or a licence review misses what is declared out of the way, comes from a fork, is
--   pinned in two places or has no licence.
-- remedy: Declare each third party once, beside the others, from its own home and with its licence.
WITH cited AS (
  SELECT file_id, line, symbol, rule, 1.0 / count(*) OVER (PARTITION BY symbol) AS share
  FROM measure_findings WHERE measure = 'untidy-dependencies')
SELECT file_id, line, symbol, rule, share AS amount, share AS population
FROM cited WHERE EXISTS (SELECT 1 FROM judged_dependencies)
UNION ALL
SELECT file_id, line, name, NULL, 0, NOT is_faulty FROM judged_dependencies;
