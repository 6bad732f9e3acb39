-- id: loose-tolerance
-- dimension: tests
-- severity: warning
-- title: Loose tolerances
-- unit: relative tolerances
-- threshold: max_error = 0.01
-- threshold: max_reduced_error = 0.1
-- reason: A test that accepts an error of several percent passes for a wrong formula too. Where the
--   test shows float16, bfloat16 or int8 the limit is higher. Tests of random samples are not judged,
--   nor are those of quantisation, or of a comparison that takes a tolerance as its input.
-- remedy: Tighten it. If only a few elements are off, choose inputs away from kinks and zeros.
SELECT path, line, symbol,
       printf('%s accepts a relative error of %g%%', name, 100 * value)
         || iif(context IS NULL, '', ', which is loose even at reduced precision such as float16') AS message,
       symbol || ' ' || name AS identity
FROM tolerances
WHERE kind = 'relative' AND context IS NOT 'statistical'
  AND value > iif(context IS NULL, :max_error, :max_reduced_error)
  AND coalesce(callee, '') NOT LIKE '%raises%'
  AND NOT (file_name(path) || ' ' || symbol) REGEXP '(?i)close|approx|within|toleran|matrix_?rank|quantiz|(fp|mx|int)4';

SELECT f.module, count(*) AS size FROM tolerances t CROSS JOIN files f USING (file_id)
WHERE t.kind = 'relative' AND t.context IS NOT 'statistical' GROUP BY f.module;
