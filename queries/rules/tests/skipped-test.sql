-- id: skipped-test
-- dimension: tests
-- severity: warning
-- title: Tests that are always skipped
-- unit: tests
-- reason: A test that never runs looks like cover and gives none, and it decays as the code moves on.
--   A skip that depends on a device or a platform is no fault, nor is a benchmark that is run by hand.
-- remedy: Fix the test and turn it on, or delete it.
SELECT path, line, symbol,
       CASE marker WHEN 'return' THEN 'returns before its first statement'
                   WHEN '#if 0' THEN 'is inside #if 0'
                   ELSE 'is always skipped by ' || marker END
         || iif(tests > 1, ' (' || tests || ' tests)', '') || coalesce(': ' || reason, '') AS message,
       tests AS amount
FROM test_skips
WHERE kind = 'always' AND tests > 0
  AND NOT (file_name(path) || ' ' || symbol) REGEXP '(?i)bench|perf|speed|stress|profil|manual|exhaustive|skip|disabled[^_]'
  AND NOT coalesce(reason, '') REGEXP '(?i)benchmark|manual';

SELECT f.module, sum(t.tests) AS size
FROM (SELECT file_id, count(*) AS tests FROM tests GROUP BY file_id) t CROSS JOIN files f USING (file_id)
GROUP BY f.module;
