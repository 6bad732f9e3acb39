-- id: downcast
-- dimension: abstraction
-- severity: note
-- title: Functions that cast down to a subclass
-- unit: lines of code
-- reason: A dynamic_cast asks which subclass an object is. The interface then no longer hides what
--   varies, and a new subclass is silently left out.
-- remedy: Add the operation to the interface, or keep the object under its real type.
SELECT m.path, min(m.line) AS line, m.symbol,
       iif(count(*) = 1, 'a dynamic cast', count(*) || ' dynamic casts') || ' to '
         || replace(group_concat(DISTINCT m.detail), ',', ', ') AS message,
       count(*) AS amount, 'casts to ' || m.detail AS cause
FROM code_marks m JOIN files f USING (file_id)
WHERE f.role = 'source' AND m.kind = 'downcast'
  -- A cast to a class with no base goes up or across.
  AND m.detail NOT IN (
    SELECT file_name(replace(qualified_name, '::', '/')) AS name FROM classes
    GROUP BY name HAVING NOT max(class_id IN (SELECT class_id FROM inheritance)))
GROUP BY m.file_id, m.symbol;

SELECT module, sum(code_lines) AS size
FROM files WHERE role = 'source' AND code_lines > 0 GROUP BY module;
