-- id: stale-references
-- dimension: docs
-- weight: 1
-- title: References that lead nowhere
-- unit: links and documented parameters
-- rules: broken-link, broken-anchor, wrong-parameter-name
-- prior: 200
-- least: 1
-- reason: A reader who meets one dead link or one wrong parameter stops trusting the rest.
-- remedy: Point it at what is there now, or remove it.
SELECT file_id, line, symbol, rule, amount, 0 AS population
FROM measure_findings WHERE measure = 'stale-references'
UNION ALL
SELECT file_id, NULL, NULL, NULL, 0, count(*) FROM (
  SELECT file_id FROM doc_references WHERE kind IN ('link', 'image') AND resolution NOT IN ('unknown', 'external')
  UNION ALL
  SELECT file_id FROM doc_parameters WHERE resolution <> 'unknown')
WHERE file_id IN (SELECT file_id FROM files WHERE purpose = 'core' AND role NOT IN ('generated', 'vendored'))
GROUP BY file_id;
