-- id: tested-hub
-- dimension: tests
-- severity: strength
-- title: Widely used classes with tests of their own
-- unit: headers
-- threshold: min_includers = 5
-- threshold: min_assertions = 10
-- reason: A fault in these classes would reach much of the code, and a test named after each would
--   show it first.
-- remedy: Keep it so: extend the test with the class.
WITH test_files AS MATERIALIZED (
  SELECT path, count(*) AS tests FROM tests WHERE assertions > 0 AND skip IS NULL
  GROUP BY file_id HAVING sum(assertions) >= :min_assertions)
SELECT a.path, a.class_line AS line, a.class AS symbol,
       m.fan_in || ' files include it, and ' || a.test_path || ' has ' || t.tests
         || iif(t.tests = 1, ' test', ' tests') || ' of it' AS message
FROM source_anchors a CROSS JOIN file_metrics m USING (file_id) JOIN test_files t ON t.path = a.test_path
WHERE a.kind = 'subject' AND a.class IS NOT NULL AND m.fan_in >= :min_includers
ORDER BY m.fan_in DESC, a.path LIMIT 3;

SELECT f.module, count(*) AS size FROM source_anchors a CROSS JOIN files f USING (file_id)
WHERE f.is_header GROUP BY f.module;
