-- id: god-class
-- dimension: abstraction
-- severity: warning
-- title: God classes
-- unit: classes
-- threshold: min_methods = 40
-- threshold: min_fields = 15
-- threshold: min_complexity = 150
-- reason: A class with so much state and logic has several jobs, and none can be changed or tested
--   alone.
-- remedy: Find the fields that are used together, and move each group with its methods into a class
--   of its own.
SELECT c.path, c.line, c.qualified_name AS symbol,
       format('has %d methods, %d fields and a total complexity of %,d', c.methods, c.fields,
              c.complexity) AS message,
       -- Splitting a class is much work, which only the very largest repay.
       min(1.9, c.methods / (4.0 * :min_methods), c.fields / (4.0 * :min_fields),
           c.complexity / (6.0 * :min_complexity)) AS stake
FROM classes c JOIN files f USING (file_id)
WHERE f.role = 'source' AND c.methods >= :min_methods AND c.fields >= :min_fields
  AND c.complexity >= :min_complexity;

SELECT f.module, count(*) AS size
FROM classes c JOIN files f USING (file_id) WHERE f.role = 'source' GROUP BY f.module;
