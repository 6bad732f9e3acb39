-- id: dead-code
-- dimension: quality
-- weight: 3
-- title: Lines that are commented out, disabled or unused
-- unit: lines of core code
-- rules: commented-out-code, disabled-code, unused-function, unused-header
-- step: 0.002
-- reason: Dead code is read, searched and kept compiling like the rest, and misleads about what runs.
-- remedy: Delete it; the history keeps it.
WITH cited AS MATERIALIZED (SELECT * FROM measure_findings WHERE measure = 'dead-code'),
functions AS MATERIALIZED (
  SELECT file_id, line, max(code_lines) AS lines FROM symbols
  WHERE file_id IN (SELECT file_id FROM cited WHERE rule = 'unused-function') AND complexity NOT NULL
  GROUP BY file_id, line)
SELECT file_id, line, n.symbol, n.rule, 0 AS population,
       CASE n.rule WHEN 'unused-header' THEN n.nominal_lines
                   WHEN 'unused-function' THEN coalesce(s.lines, 1)
                   ELSE n.amount END AS amount
FROM cited n LEFT JOIN functions s USING (file_id, line)
UNION ALL
SELECT file_id, NULL, NULL, NULL, code_lines, 0 FROM core_files;
