-- id: tested-code
-- dimension: tests
-- weight: 3
-- better: higher
-- title: Lines in files that a test reaches
-- unit: lines of core code
-- rules: untested-class, untested-kernel, untested-device, unmirrored-folder
-- needs: whole-tree
-- step: 0.05
-- reason: A failure points at its cause only if some test includes or names the code, or exercises
--   what it registers. A file counts in full if a test is about it, and by half if one only uses it.
-- remedy: Give each of the largest unreached files a test that is named after it.
WITH cited AS MATERIALIZED (
  SELECT file_id, min(rule) AS rule, line, symbol FROM measure_findings
  WHERE measure = 'tested-code' GROUP BY file_id)
SELECT f.file_id, coalesce(n.line, a.class_line) AS line, coalesce(n.symbol, a.class) AS symbol, n.rule,
       f.code_lines * CASE WHEN a.kind IS NULL THEN 0
                           WHEN a.test_path IN (SELECT path FROM working_tests WHERE share = 0) THEN 0
                           WHEN a.kind IN ('subject', 'path', 'registration') THEN 1
                           ELSE 0.5 END AS amount,
       f.code_lines AS population
FROM source_anchors a CROSS JOIN core_files f USING (file_id) LEFT JOIN cited n USING (file_id);
