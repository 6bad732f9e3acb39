-- id: little-duplication
-- dimension: quality
-- severity: strength
-- title: Modules with little copied code
-- unit: lines of code
-- threshold: min_lines = 2000
-- threshold: max_percent = 1
-- reason: Where logic is written once, a fix or a change is made once.
-- remedy: Keep sharing code instead of copying it.

-- The bare columns are those of the module's largest file.
WITH modules AS (
  SELECT f.module, f.file_id, max(f.code_lines), sum(f.code_lines) AS size,
         100.0 * total(r.redundant_lines) / sum(f.code_lines) AS percent
  FROM files f LEFT JOIN file_redundancy r USING (file_id)
  WHERE f.role = 'source' AND f.code_lines > 0
  GROUP BY f.module HAVING size >= :min_lines AND percent <= :max_percent
  ORDER BY size DESC, f.module LIMIT 2)
SELECT s.path, s.line, s.qualified_name AS symbol,
       printf('%s has %,d lines of code, and %s', iif(m.module = '.', 'the root folder', m.module),
              m.size, CASE WHEN m.percent = 0 THEN 'no copied stretch was found in them'
                           WHEN m.percent < 0.1 THEN 'less than 0.1% of them repeat other code'
                           ELSE printf('only %.1f%% of them repeat other code', m.percent) END)
         AS message,
       max(s.code_lines) AS amount,
       -- No one symbol earns this.
       0 AS stake
FROM modules m JOIN symbols s USING (file_id) WHERE s.complexity IS NOT NULL GROUP BY m.module;

SELECT module, sum(code_lines) AS size
FROM files WHERE role = 'source' AND code_lines > 0 GROUP BY module;
