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
       format('is an interface of %d %s that %d classes implement',
              c.methods, iif(c.methods = 1, 'method', 'methods'), c.subclasses) AS message,
       -- A base with much state or many methods is shared code more than an interface, and one
       -- on another library's class adapts that library's interface.
       iif(f.is_header AND c.methods <= 30 AND c.fields <= 8 AND c.class_id NOT IN (
             SELECT class_id FROM inheritance WHERE base_id IS NULL AND written GLOB '*::*' AND written NOT GLOB '*std::*'),
           min(3, c.subclasses / 8.0), 0) AS stake
FROM classes c JOIN files f USING (file_id)
WHERE f.role = 'source' AND f.purpose = 'core' AND c.is_abstract AND c.destructor IS NOT 'public'
  AND c.subclasses >= :min_subclasses
ORDER BY stake DESC, c.subclasses DESC, c.qualified_name LIMIT 3;

SELECT f.module, count(*) AS size
FROM classes c JOIN files f USING (file_id) WHERE f.role = 'source' GROUP BY f.module;
