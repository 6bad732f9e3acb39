-- id: twin-class
-- dimension: architecture
-- severity: warning
-- title: Twin classes
-- unit: classes
-- threshold: min_shared = 5
-- threshold: min_share = 0.6
-- reason: Two classes with one name and much the same members are one idea kept twice. Fixes reach
--   only one, and callers must convert between them.
-- remedy: Keep one and move its twin's users over, or rename them to say how they differ.
SELECT c.path, c.line, c.qualified_name AS symbol,
       'has a twin, ' || t.qualified_name || ' at ' || t.path || ':' || t.line || ': both have '
         || max(n.shared) || ' of ' || n.members || ' members, such as ' || n.examples AS message
FROM class_namesakes n JOIN classes c USING (class_id) JOIN classes t ON t.class_id = n.twin_id
WHERE c.file_id NOT IN (SELECT file_id FROM files WHERE purpose = 'example')
  AND n.shared >= :min_share * n.members
  AND (n.shared >= :min_shared OR
       n.shared > 0 AND n.shared = n.members AND c.qualified_name = t.qualified_name)
GROUP BY c.class_id;

SELECT f.module, count(*) AS size
FROM classes c JOIN files f USING (file_id) WHERE f.role = 'source' GROUP BY f.module;
