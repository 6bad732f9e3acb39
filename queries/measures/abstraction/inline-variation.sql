-- id: inline-variation
-- dimension: abstraction
-- weight: 1
-- title: Lines that vary by #if or by a switch on a device or type
-- unit: lines of core code
-- rules: ifdef-hot-spot, scattered-dispatch
-- reason: Where variation is not behind an interface or a registry, each new platform, device or type
--   means editing shared code. An #if inside a function or class, and an arm of such a switch outside
--   a function whose job is to choose, each stand for ten lines.
-- remedy: Put each variant in a file of its own behind one interface, and choose among them once.
SELECT file_id, m.line, m.symbol, 'ifdef-hot-spot' AS rule, 10 * m.amount AS amount, 0 AS population
FROM core_files f CROSS JOIN code_marks m USING (file_id) WHERE m.kind = 'conditionals' AND m.symbol NOT NULL
UNION ALL
SELECT file_id, line, symbol, 'scattered-dispatch', 10 * arms, 0
FROM dispatches WHERE NOT is_central AND file_id IN (SELECT file_id FROM core_files)
UNION ALL
SELECT file_id, NULL, NULL, NULL, 0, code_lines FROM core_files;
