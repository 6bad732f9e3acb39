-- id: dispatch-by-interface
-- dimension: abstraction
-- severity: strength
-- title: Interfaces with many implementations
-- unit: classes
-- threshold: min_subclasses = 4
-- reason: What varies sits behind one abstract class, so a new case is a new class and no caller
--   changes.
-- remedy: Add new cases as implementations of the interface.
SELECT c.path, c.line, c.qualified_name AS symbol,
       'an abstract interface that ' || c.subclasses || ' classes implement' AS message
FROM classes c JOIN files f USING (file_id)
WHERE f.role = 'source' AND c.is_abstract AND c.destructor IS NOT 'public'
  AND c.subclasses >= :min_subclasses
ORDER BY c.subclasses DESC, c.qualified_name LIMIT 3;

SELECT f.module, count(*) AS size
FROM classes c JOIN files f USING (file_id) WHERE f.role = 'source' GROUP BY f.module;
