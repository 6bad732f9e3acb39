-- id: waived-gradient-check
-- dimension: tests
-- severity: note
-- status: hidden
-- title: Tests excused from their gradient check
-- unit: tests
-- reason: Most waivers are right. A few outlive their reason and leave a shape or a type unchecked,
--   and only a person can tell which. Not listed are classes that check a gradient
--   all the same, and tests of operators that have none.
-- remedy: Read the reason, and remove the waiver if it no longer holds.
WITH waivers AS MATERIALIZED (SELECT * FROM test_skips WHERE kind = 'gradient'),
checking AS MATERIALIZED (
  SELECT DISTINCT file_id, suite FROM tests
  WHERE checks_gradient AND suite IS NOT NULL AND file_id IN (SELECT file_id FROM waivers)),
without_gradient AS MATERIALIZED (
  SELECT file_id FROM test_links
  WHERE file_id IN (SELECT file_id FROM waivers) AND kind IN ('declared', 'alias')
  GROUP BY file_id HAVING NOT max(target IN (
    SELECT name FROM registration_anchors WHERE anchor_id IN (SELECT forward_id FROM registration_anchors))))
SELECT path, line, symbol,
       marker || ' waives its gradient check' || coalesce(': ' || reason, '') AS message
FROM waivers WHERE file_id NOT IN without_gradient AND (file_id, symbol) NOT IN checking;

SELECT f.module, sum(t.tests) AS size
FROM (SELECT file_id, count(*) AS tests FROM tests GROUP BY file_id) t CROSS JOIN files f USING (file_id)
WHERE EXISTS (SELECT 1 FROM registration_anchors WHERE is_gradient)
GROUP BY f.module;
