-- id: unwieldy-functions
-- dimension: quality
-- weight: 5
-- title: Lines in long or complex functions
-- unit: lines of core code
-- rules: long-function, complex-function
-- step: 0.02
-- reason: A function that cannot be held in the head is reviewed and tested least, and changed
--   with most risk.
-- remedy: Move each step into a function whose name says what it does.
WITH cited AS (
  SELECT file_id, line, symbol, rule, amount, count(*) OVER (PARTITION BY file_id, line) AS rules
  FROM measure_findings WHERE measure = 'unwieldy-functions')
SELECT file_id, line, symbol, rule, amount / rules AS amount, 0 AS population FROM cited
UNION ALL
SELECT file_id, NULL, NULL, NULL, 0, code_lines FROM core_files;
