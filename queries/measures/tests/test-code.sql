-- id: test-code
-- dimension: tests
-- weight: 4
-- better: higher
-- title: Lines of test code
-- unit: lines of core code
-- rules: little-test-code
-- needs: whole-tree
-- step: 0.05
-- reason: Behaviour that no test states can change unnoticed. A file counts for at most 3,000 lines,
--   since what is longer is mostly data. A test that never runs or asserts nothing takes away twice its
--   own lines, for the helpers that serve it.
-- remedy: Add tests beside the code that has fewest, starting with what changes most.
WITH subjects AS MATERIALIZED (
  SELECT test_path AS path, min(file_id) AS subject_id FROM source_anchors
  WHERE kind IN ('subject', 'path') GROUP BY test_path)
SELECT t.file_id, s.subject_id, 0 AS population, min(t.lines, 3000) * t.share AS amount
FROM working_tests t LEFT JOIN subjects s USING (path)
UNION ALL
SELECT file_id, NULL, code_lines, 0 FROM core_files;
