-- id: unchecked-gradient
-- dimension: tests
-- severity: warning
-- title: Gradient kernels with no gradient check
-- unit: gradient kernels of tested operators
-- needs: whole-tree
-- reason: A wrong gradient crashes nothing; the model only trains worse. The operator has
--   tests, but none of the tests linked to it checks or even computes a gradient.
-- remedy: Compare the gradient with a numeric one, or with a reference, in the operator's test.
CREATE TABLE scratch.judged AS
SELECT g.*, f.module, o.name AS forward, o.test_path AS forward_test
FROM registration_anchors g CROSS JOIN files f USING (file_id)
JOIN registration_anchors o ON o.anchor_id = g.forward_id
WHERE f.role = 'source' AND g.kind = 'kernel' AND o.strength > 1 AND o.tests > 0;

SELECT path, line, name AS symbol,
       forward || ' is tested in ' || forward_test || ', but no test of it checks a gradient' AS message
FROM scratch.judged g
WHERE NOT checks_gradient AND coalesce(link, 'path') = 'path'
  AND EXISTS (SELECT 1 FROM registrations r WHERE r.name = g.name AND r.kind = g.kind AND NOT EXISTS (
    SELECT 1 FROM stub_kernels k WHERE k.registration_id = r.registration_id));

SELECT module, count(*) AS size FROM scratch.judged GROUP BY module;
