-- id: checked-gradients
-- dimension: tests
-- severity: strength
-- title: Gradients checked as a habit
-- unit: gradient kernels
-- threshold: min_share = 0.75
-- threshold: min_kernels = 10
-- reason: Most gradient kernels have a test that checks or computes the gradient, which is what finds
--   a wrong one.
-- remedy: Keep it so: ask for a gradient check with each new operator.
WITH gradients AS MATERIALIZED (
  SELECT * FROM registration_anchors WHERE kind = 'kernel' AND is_gradient),
totals AS (SELECT count(*) AS kernels, sum(checks_gradient) AS checked FROM gradients)
SELECT g.path, g.line, g.name AS symbol,
       t.checked || ' of ' || t.kernels || ' gradient kernels have a test that checks or computes the gradient, as this one has'
         AS message, 'project' AS identity
FROM totals t, gradients g
WHERE t.kernels >= :min_kernels AND t.checked >= :min_share * t.kernels AND g.checks_gradient
ORDER BY g.name LIMIT 1;

SELECT f.module, count(*) AS size FROM registration_anchors a CROSS JOIN files f USING (file_id)
WHERE a.kind = 'kernel' AND a.is_gradient GROUP BY f.module;
