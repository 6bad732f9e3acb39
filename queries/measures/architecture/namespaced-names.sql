-- id: namespaced-names
-- dimension: architecture
-- weight: 2
-- better: higher
-- title: Names whose namespace says which part they belong to
-- unit: functions and types that core headers declare outside classes
-- prior: 300
-- step: 0.05
-- reason: A namespace is the one boundary that the compiler knows and that every use shows. A global name
--   earns nothing, one in the project's outer namespace half, and one in a part's namespace within it all.
--   One with a finding earns nothing.
-- remedy: Give the project a namespace, and each of its large parts one inside it.
SELECT file_id, s.line, s.qualified_name AS symbol, iif(n.file_id IS NULL, 1, 1 - s.credit) AS population,
       iif(n.file_id IS NULL, s.credit, 0) AS amount
FROM (SELECT file_id, s.line, s.qualified_name,
             0.5 * (s.qualified_name GLOB '*::*') + 0.5 * (s.qualified_name GLOB '*::*::*') AS credit
      FROM core_files f CROSS JOIN symbols s USING (file_id)
      WHERE f.is_header AND s.kind IN ('function', 'class', 'struct', 'enum') AND s.access IS NULL
        AND NOT s.is_internal AND NOT s.is_macro_head) s
LEFT JOIN (SELECT DISTINCT file_id, symbol AS qualified_name FROM measure_findings) n
  USING (file_id, qualified_name);
