-- id: deep-hierarchy
-- dimension: abstraction
-- severity: note
-- title: Classes deep in a hierarchy
-- unit: derived classes
-- threshold: max_depth = 4
-- reason: To know what a method does in such a class, a reader must hold every level above it in
--   mind, and a change to any level can break it.
-- remedy: Fold levels that add little, and hold shared behaviour in members instead of bases.

-- Only polymorphic classes: a chain of traits or mix-ins is no hierarchy to a caller.
WITH RECURSIVE chain (start, class_id, depth, names) AS (
  SELECT c.class_id, c.class_id, c.depth, NULL FROM classes c JOIN files f USING (file_id)
  WHERE f.role = 'source' AND c.is_polymorphic AND c.depth > :max_depth
  UNION ALL
  SELECT chain.start, b.class_id, b.depth, coalesce(names || ' < ', '') || b.qualified_name
  FROM chain JOIN classes b ON b.class_id = (
    SELECT min(i.base_id) FROM inheritance i JOIN classes p ON p.class_id = i.base_id
    WHERE i.class_id = chain.class_id AND p.depth = chain.depth - 1))
SELECT c.path, c.line, c.qualified_name AS symbol,
       c.depth || ' levels of bases: ' || chain.names AS message, chain.names AS cause
FROM chain JOIN classes c ON c.class_id = chain.start WHERE chain.depth = 0;

SELECT f.module, count(*) AS size
FROM classes c JOIN files f USING (file_id) WHERE f.role = 'source' AND c.depth > 0 GROUP BY f.module;
