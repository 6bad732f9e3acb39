-- id: idle-tests
-- dimension: tests
-- weight: 1
-- title: Tests that never run or check too little
-- unit: tests
-- rules: skipped-test, test-without-assertion, unbuilt-test, *
-- prior: 200
-- least: 5
-- lacking: fewer than five tests were found
-- reason: A test that is always skipped, is never built or asserts nothing promises a safety that is
--   not there.
-- remedy: Mend it and turn it on, or delete it.
WITH cases AS MATERIALIZED (SELECT file_id, tests FROM working_tests WHERE tests > 0)
SELECT file_id, n.line, n.symbol, n.rule, 0 AS population,
       CASE n.rule WHEN 'unbuilt-test' THEN c.tests WHEN 'skipped-test' THEN n.amount ELSE 1 END AS amount
FROM (SELECT file_id, line, symbol, rule, amount FROM measure_findings
      WHERE measure = 'idle-tests' AND rule <> 'test-without-assertion'
      -- One such test may be meant, so the rule is only advice; many of them are not.
      UNION ALL
      SELECT file_id, line, symbol, rule, amount FROM findings WHERE rule = 'test-without-assertion') n
JOIN cases c USING (file_id)
UNION ALL
SELECT file_id, NULL, NULL, NULL, tests, 0 FROM cases;
