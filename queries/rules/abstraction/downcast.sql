-- id: downcast
-- dimension: abstraction
-- severity: note
-- title: Functions that cast down to a subclass
-- unit: lines of code
-- threshold: min_targets = 3
-- reason: A function that tries one subclass after another silently leaves out the next one that is
--   written. A single checked cast is how an argument's type is verified, and is not reported.
-- remedy: Add the operation to the interface, or keep the object under its real type.
SELECT m.path, min(m.line) AS line, m.symbol,
       'makes ' || iif(count(*) = 1, 'a dynamic cast', count(*) || ' dynamic casts') || ' to '
         || replace(group_concat(DISTINCT m.detail), ',', ', ') AS message,
       count(*) AS amount, 'casts to ' || m.detail AS cause
FROM code_marks m JOIN files f USING (file_id)
WHERE f.role = 'source' AND m.kind = 'downcast'
  -- A cast to a class with no base goes up or across.
  AND m.detail NOT IN (
    SELECT file_name(replace(qualified_name, '::', '/')) AS name FROM classes
    GROUP BY name HAVING NOT max(class_id IN (SELECT class_id FROM inheritance)))
GROUP BY m.file_id, m.symbol HAVING count(DISTINCT m.detail) >= :min_targets;

SELECT module, sum(code_lines) AS size
FROM files WHERE role = 'source' AND code_lines > 0 GROUP BY module;
