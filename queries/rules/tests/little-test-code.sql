-- id: little-test-code
-- dimension: tests
-- severity: warning
-- title: Missing test code
-- unit: lines of test code expected
-- needs: whole-tree
-- threshold: min_ratio = 0.1
-- reason: A project with less than a tenth as much test code as source cannot be testing much of it.
--   Every file in a test folder counts, in any language or framework, and so does test data.
-- remedy: Start with the classes that most code depends on.
WITH sizes AS (
  SELECT total(lines) FILTER (WHERE role = 'source' AND purpose = 'core' AND code_lines IS NOT NULL) AS source,
         total(lines) FILTER (WHERE role = 'test') + (SELECT total(lines) FROM test_data) AS test
  FROM files),
largest AS (
  SELECT a.* FROM source_anchors a CROSS JOIN files f USING (file_id)
  WHERE f.purpose = 'core' ORDER BY f.code_lines DESC, a.path LIMIT 1)
SELECT l.path, coalesce(l.class_line, 1) AS line, coalesce(l.class, stem(l.path)) AS symbol,
       iif(s.test = 0, 'the project has no tests', printf('the project has %,d lines of tests', s.test))
         || printf(' for %,d lines of source; this is its largest file', s.source) AS message,
       :min_ratio * s.source - s.test AS amount, 'project' AS identity
FROM sizes s, largest l WHERE s.test < :min_ratio * s.source;

SELECT module, :min_ratio * sum(lines) AS size
FROM files WHERE role = 'source' AND purpose = 'core' AND code_lines IS NOT NULL GROUP BY module;
