-- id: dead-code
-- dimension: quality
-- weight: 3
-- title: Lines that are commented out, disabled or unused
-- unit: lines of core code
-- rules: commented-out-code, disabled-code, unused-function, unused-header
-- step: 0.003
-- reason: Dead code is read, searched and kept compiling like the rest, and misleads about what runs.
-- remedy: Delete it; the history keeps it.
SELECT n.file_id, n.line, n.symbol, n.rule, 0 AS population,
       CASE n.rule
         WHEN 'unused-header' THEN min(f.code_lines, n.nominal_lines)
         WHEN 'unused-function' THEN (SELECT max(s.code_lines) FROM symbols s
                                      WHERE s.file_id = n.file_id AND s.line = n.line)
         ELSE n.amount END AS amount
FROM measure_findings n JOIN files f USING (file_id) WHERE n.measure = 'dead-code'
UNION ALL
SELECT file_id, NULL, NULL, NULL, code_lines, 0 FROM core_files;
