-- id: test-without-assertion
-- dimension: tests
-- severity: note
-- status: advisory
-- title: Tests that assert nothing
-- unit: tests
-- reason: Such a test fails only if the code crashes, and passes on any wrong result. Helpers, macros,
--   fixtures, mocks and base classes are followed. A test whose name or comments say that it only has
--   to compile, finish or be timed is not judged. Most of the rest are such tests too, so this is
--   advice; `dropped-comparison` has the ones that were meant to check.
-- remedy: Compare the result with what is expected.
SELECT path, line, qualified_name AS symbol,
       iif(is_empty, 'is empty, so it always passes',
           'checks no result: neither it nor its helpers assert anything') AS message
FROM tests
WHERE assertions = 0 AND NOT is_inherited AND framework NOT IN ('other', 'program') AND NOT only_runs
  AND (skip IS NULL OR skip IN ('device', 'conditional'))
  AND NOT (file_name(path) || ' ' || qualified_name) REGEXP
    '(?i)compil|smoke|crash|no_?t?_?(throw|except|raise|error)|leak|deadlock|\bhang|_hang|[^a-z]race|stress|bench|perf|speed|profil|fuzz|dummy|placeholder|regression|[^e]bug|issue|overflow|sanitiz';

SELECT f.module, sum(t.tests) AS size
FROM (SELECT file_id, count(*) AS tests FROM tests WHERE NOT is_inherited AND framework NOT IN ('other', 'program')
      GROUP BY file_id) t CROSS JOIN files f USING (file_id)
GROUP BY f.module;
