-- id: unchecked-gradient
-- dimension: tests
-- severity: warning
-- title: Gradient kernels with no gradient check
-- unit: gradient kernels of tested operators
-- needs: whole-tree
-- reason: A wrong gradient crashes nothing; the model only trains worse. The operator has
--   tests, but none of the tests linked to it checks or even computes a gradient.
-- remedy: Compare the gradient with a numeric one, or with a reference, in the operator's test.
SELECT g.path, g.line, g.name AS symbol,
       o.name || ' is tested in ' || o.test_path || ', but no test of it checks a gradient' AS message
FROM registration_anchors g CROSS JOIN files f USING (file_id)
JOIN registration_anchors o ON o.anchor_id = g.forward_id
WHERE f.role = 'source' AND g.kind = 'kernel' AND o.strength > 1 AND o.tests > 0
  AND NOT g.checks_gradient AND coalesce(g.link, 'path') = 'path'
  AND EXISTS (SELECT 1 FROM registrations r WHERE r.name = g.name AND r.kind = g.kind AND NOT EXISTS (
    SELECT 1 FROM stub_kernels k WHERE k.registration_id = r.registration_id));

SELECT f.module, count(*) AS size
FROM registration_anchors g CROSS JOIN files f USING (file_id)
JOIN registration_anchors o ON o.anchor_id = g.forward_id
WHERE f.role = 'source' AND g.kind = 'kernel' AND o.strength > 1 AND o.tests > 0
GROUP BY f.module;
