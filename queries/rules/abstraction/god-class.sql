-- id: god-class
-- dimension: abstraction
-- severity: warning
-- title: God classes
-- unit: classes
-- threshold: min_methods = 40
-- threshold: min_fields = 15
-- threshold: min_complexity = 150
-- reason: A class with many methods, much state and much logic has several jobs. Every change
--   touches it, and no part can be tested alone.
-- remedy: Find the fields that are used together, and move each group with its methods into a class
--   of its own.
SELECT c.path, c.line, c.qualified_name AS symbol,
       c.methods || ' methods, ' || c.fields || ' fields and a total complexity of '
         || c.complexity AS message
FROM classes c JOIN files f USING (file_id)
WHERE f.role = 'source' AND c.methods >= :min_methods AND c.fields >= :min_fields
  AND c.complexity >= :min_complexity;

SELECT f.module, count(*) AS size
FROM classes c JOIN files f USING (file_id) WHERE f.role = 'source' GROUP BY f.module;
