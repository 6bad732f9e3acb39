-- id: explained-api
-- dimension: docs
-- weight: 5
-- better: higher
-- title: Declarations with a comment
-- unit: classes and functions in core headers
-- rules: undocumented-core-class
-- step: 0.05
-- reason: A caller who finds no comment must read the implementation, and comes to depend on it.
-- remedy: Say in a sentence what each class is for, and what each function promises.
WITH cited AS MATERIALIZED (
  SELECT file_id, min(rule) AS rule, line, symbol FROM measure_findings
  WHERE measure = 'explained-api' GROUP BY file_id),
remote AS MATERIALIZED (
  SELECT file_id, count(*) AS explained, min(line) AS line FROM remote_comments GROUP BY file_id),
headers AS MATERIALIZED (
  SELECT file_id, c.declarations, c.explained + coalesce(r.explained, 0) AS explained,
         iif(c.line IS r.line, NULL, c.line) AS line, iif(c.line IS r.line, NULL, c.symbol) AS symbol,
         n.rule, n.line AS cited_line, n.symbol AS cited_symbol,
         n.rule NOT NULL AND c.explained + coalesce(r.explained, 0) < c.declarations AS cited
  FROM core_files f CROSS JOIN file_comments c USING (file_id) LEFT JOIN cited n USING (file_id)
  LEFT JOIN remote r USING (file_id)
  WHERE f.is_header AND c.declarations > 0)
SELECT file_id, line, symbol, NULL AS rule, explained AS amount, declarations - cited AS population FROM headers
UNION ALL
SELECT file_id, cited_line, cited_symbol, rule, 0, 1 FROM headers WHERE cited;
