-- id: parallel-hierarchy
-- dimension: architecture
-- severity: note
-- title: Parallel frameworks
-- unit: classes
-- threshold: min_subclasses = 3
-- status: hidden
-- reason: Two unrelated base classes with one name, each with subclasses of its own, are often one
--   framework built twice. Only the name and the shape are compared, so a person has to judge.
-- remedy: If they serve one purpose, say which is to stay and move the other one's subclasses over.
--   If not, rename one.
SELECT c.path, c.line, c.qualified_name AS symbol,
       'the base of ' || c.subclasses || ' classes, while ' || max(t.subclasses)
         || ' others derive from ' || t.qualified_name || ' at ' || t.path || ':' || t.line AS message
FROM class_namesakes n JOIN classes c USING (class_id) JOIN classes t ON t.class_id = n.twin_id
WHERE c.is_polymorphic AND t.is_polymorphic AND min(c.subclasses, t.subclasses) >= :min_subclasses
GROUP BY c.class_id;

SELECT f.module, count(*) AS size
FROM classes c JOIN files f USING (file_id) WHERE f.role = 'source' GROUP BY f.module;
