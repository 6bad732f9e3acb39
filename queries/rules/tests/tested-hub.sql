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
CREATE TABLE scratch.test_files (file_id INTEGER, path TEXT PRIMARY KEY, tests INTEGER, namesakes INTEGER);
INSERT OR IGNORE INTO scratch.test_files
SELECT file_id, path, count(*), count(*) OVER (PARTITION BY file_name(path))
FROM tests WHERE assertions > 0 AND skip IS NULL
  AND (file_id IN (SELECT file_id FROM build_inputs) OR NOT EXISTS (SELECT 1 FROM build_inputs))
GROUP BY file_id HAVING sum(assertions) >= :min_assertions;

SELECT a.path, a.class_line AS line, a.class AS symbol,
       m.fan_in || ' files include it, and ' || a.test_path || ' has ' || t.tests
         || iif(t.tests = 1, ' test', ' tests') || ' of it' AS message,
       -- A test file of the same name may be about a namesake in another folder.
       iif(t.tests >= 5 AND t.namesakes = 1
             AND EXISTS (SELECT 1 FROM includes i WHERE i.file_id = t.file_id AND i.target_id = a.file_id),
           min(1.9, m.fan_in / 20.0), 0) AS stake
FROM source_anchors a CROSS JOIN file_metrics m USING (file_id)
CROSS JOIN scratch.test_files t ON t.path = a.test_path
WHERE a.kind = 'subject' AND a.class IS NOT NULL AND m.fan_in >= :min_includers
  -- The header's other classes are not what it is included for.
  AND lower(replace(file_name(replace(a.class, '::', '/')), '_', '')) = lower(replace(stem(a.path), '_', ''))
ORDER BY stake DESC, m.fan_in DESC, a.path LIMIT 3;

SELECT f.module, count(*) AS size FROM source_anchors a CROSS JOIN files f USING (file_id)
WHERE f.is_header GROUP BY f.module;
