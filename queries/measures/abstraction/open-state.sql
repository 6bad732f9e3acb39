-- id: open-state
-- dimension: abstraction
-- weight: 2
-- title: Classes whose state others can write
-- unit: core classes with fields and five methods or more
-- prior: 50
-- step: 0.05
-- reason: A class can keep no promise about a field that callers or subclasses may set, and cannot change
--   how it stores it. Plain records, which have few methods, and constants do not count.
-- remedy: Make the fields private, and give the class the operations that others performed on them.
WITH members AS MATERIALIZED (
  SELECT file_id, s.parent_id AS symbol_id,
         max(s.kind = 'field' AND s.access <> 'private' AND NOT s.is_const) AS is_open
  FROM core_files f CROSS JOIN symbols s USING (file_id)
  WHERE s.access NOT NULL AND (s.kind = 'field' AND NOT s.is_static
                               OR s.kind = 'method' AND NOT s.is_constructor AND NOT s.is_destructor)
  GROUP BY file_id, s.parent_id HAVING total(s.kind = 'method') >= 5 AND total(s.kind = 'field') > 0)
SELECT file_id, c.line, c.qualified_name AS symbol, m.is_open AS amount, 1 AS population
FROM members m CROSS JOIN symbols c USING (file_id, symbol_id);
