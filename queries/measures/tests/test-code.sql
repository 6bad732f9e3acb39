-- id: test-code
-- dimension: tests
-- weight: 6
-- better: higher
-- title: Lines of test code
-- unit: lines of core code
-- rules: little-test-code
-- needs: whole-tree
-- step: 0.05
-- reason: Behaviour that no test states can change unnoticed. A file counts for at most 3,000 lines,
--   since what is longer is mostly data. A test that never runs or asserts nothing takes away twice its
--   own lines, for the helpers that serve it. A file of test data stands for 20 lines, and all of them
--   for at most twice the code that could read them.
--   A test is credited to the file that it is named after.
-- remedy: Add tests beside the code that has fewest, starting with what changes most.
WITH subjects AS MATERIALIZED (
  SELECT test_path AS path, min(file_id) AS subject_id FROM source_anchors
  WHERE kind IN ('subject', 'path') GROUP BY test_path
), code AS MATERIALIZED (SELECT file_id, path, min(lines, 3000) * share AS lines FROM working_tests)
SELECT t.file_id, s.subject_id, 0 AS population, t.lines AS amount
FROM code t LEFT JOIN subjects s USING (path)
UNION ALL
SELECT file_id, NULL, 0, min(20, 2 * (SELECT total(lines) FROM code) / count(*) OVER ()) FROM test_data
UNION ALL
SELECT file_id, NULL, code_lines, 0 FROM core_files;
