-- id: waived-gradient-check
-- dimension: tests
-- severity: note
-- status: advisory
-- title: Tests excused from their gradient check
-- unit: tests
-- reason: Some waivers are right, as for an operator with no gradient. Others outlive their reason and
--   leave a shape or a type unchecked. Only a person can tell which, so they are not scored.
-- remedy: Read the reason, and remove the waiver if it no longer holds.
SELECT path, line, symbol,
       marker || ' waives its gradient check' || coalesce(': ' || reason, '') AS message
FROM test_skips WHERE kind = 'gradient';

SELECT f.module, sum(t.tests) AS size
FROM (SELECT file_id, count(*) AS tests FROM tests GROUP BY file_id) t CROSS JOIN files f USING (file_id)
WHERE EXISTS (SELECT 1 FROM registration_anchors WHERE is_gradient)
GROUP BY f.module;
