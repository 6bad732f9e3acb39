-- id: leaky-interfaces
-- dimension: abstraction
-- weight: 1
-- title: Lines around a leak or a gap in an interface
-- unit: lines of core code
-- rules: *
-- step: 0.003
-- reason: Downcasts, deprecated calls, unsafe bases and missing kernels each make a caller know what
--   the interface should hide. A note stands for 20 lines, a warning for 40 and an error for 60.
-- remedy: Mend the findings, starting with the rule that costs most.
SELECT file_id, line, symbol, rule, nominal_lines AS amount, 0 AS population
FROM measure_findings WHERE measure = 'leaky-interfaces'
UNION ALL
SELECT file_id, NULL, NULL, NULL, 0, code_lines FROM core_files;
