-- id: two-homes
-- dimension: architecture
-- weight: 1
-- title: Lines with a twin in another folder
-- unit: lines of core code
-- rules: twin-class, kernel-in-two-homes
-- step: 0.003
-- reason: A capability with two homes is changed in one of them, and callers cannot tell which to use.
--   It shows as twin classes, as kernels in two registries, and as code copied between folders.
-- remedy: Choose one home, move the callers to it, and delete the other.
SELECT file_id, line, symbol, rule, nominal_lines AS amount, 0 AS population
FROM measure_findings WHERE measure = 'two-homes'
UNION ALL
SELECT c.file_id, c.line, c.symbol, NULL, c.redundant_lines, 0
FROM clones c JOIN clones o ON o.clone_id = c.original_id
WHERE parent_folder(c.path) <> parent_folder(o.path) AND c.redundant_lines > 0
  AND (c.file_id, c.symbol) IN (SELECT file_id, symbol FROM measure_findings WHERE rule = 'duplication')
UNION ALL
SELECT file_id, NULL, NULL, NULL, 0, code_lines FROM core_files;
