-- id: wide-signatures
-- dimension: abstraction
-- weight: 2
-- title: Lines in functions with over six parameters
-- unit: lines of core code
-- rules: many-parameters
-- reason: Loose values and flags that travel together are a type that was never written, and every
--   variation becomes one more parameter at every call.
-- remedy: Pass a type that holds what belongs together, and split a function that a flag divides.
SELECT file_id, s.line, s.qualified_name AS symbol, 'many-parameters' AS rule, s.code_lines AS amount,
       0 AS population
FROM core_files f CROSS JOIN symbols s USING (file_id) WHERE s.complexity NOT NULL AND s.parameters > 6
UNION ALL
SELECT file_id, NULL, NULL, NULL, 0, code_lines FROM core_files;
