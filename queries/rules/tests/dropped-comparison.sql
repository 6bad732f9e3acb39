-- id: dropped-comparison
-- dimension: tests
-- severity: warning
-- title: Tests that compare and ignore the answer
-- unit: Python tests
-- reason: The test looks as if it checked this result, and passes whatever the result is. Not judged
--   are comparisons where an error or a warning is expected, in a `try`, in a nested function, or in
--   a function beside the tests that none of them calls.
-- remedy: Assert the comparison. If the test then fails, it has been hiding a fault.
SELECT path, line, symbol,
       'compares with ' || comparison || ' and ignores the answer, so it passes on any result' AS message,
       symbol || ' ' || comparison AS identity, comparison AS cause, 4 AS stake
FROM dropped_comparisons;

SELECT f.module, sum(t.tests) AS size
FROM (SELECT file_id, count(*) AS tests FROM tests
      WHERE NOT is_inherited AND framework IN ('unittest', 'pytest') GROUP BY file_id) t
CROSS JOIN files f USING (file_id) GROUP BY f.module;
