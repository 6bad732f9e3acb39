-- id: copied-code
-- dimension: quality
-- weight: 2
-- title: Copied lines
-- unit: lines of core code
-- rules: duplication
-- step: 0.005
-- reason: A fix to one copy leaves the fault in the others.
-- remedy: Give the copies one function or template, with what differs as a parameter.
INCLUDE shaders;

SELECT file_id, line, symbol, rule, amount, 0 AS population
FROM measure_findings WHERE measure = 'copied-code'
UNION ALL
SELECT file_id, NULL, NULL, NULL, 0, code_lines FROM core_files WHERE file_id NOT IN scratch.shaders;
