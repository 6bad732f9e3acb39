-- id: deep-hierarchy
-- dimension: abstraction
-- severity: note
-- title: Classes deep in a hierarchy
-- unit: derived classes
-- status: hidden
-- threshold: max_depth = 4
-- reason: To know what a method does in such a class, a reader must hold every level above it in
--   mind, and a change to any level can break it.
-- remedy: Fold levels that add little, and hold shared behaviour in members instead of bases.

-- Only polymorphic classes: a chain of traits or mix-ins is no hierarchy to a caller.
SELECT c.path, c.line, c.qualified_name AS symbol,
       'has ' || c.depth || ' levels of bases, from ' || min(b.qualified_name) || ' up' AS message,
       min(b.qualified_name) AS cause
FROM inheritance i CROSS JOIN classes c USING (class_id)
CROSS JOIN classes b ON b.class_id = i.base_id JOIN files f ON f.file_id = c.file_id
WHERE f.role = 'source' AND c.is_polymorphic AND c.depth > :max_depth AND b.depth >= c.depth - 1
GROUP BY c.class_id;

SELECT f.module, count(*) AS size
FROM classes c JOIN files f USING (file_id) WHERE f.role = 'source' AND c.depth > 0 GROUP BY f.module;
