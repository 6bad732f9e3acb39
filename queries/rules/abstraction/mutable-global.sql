-- id: mutable-global
-- dimension: abstraction
-- severity: note
-- title: Mutable global variables
-- unit: lines of code
-- status: advisory
-- threshold: min_writers = 2
-- reason: State that functions change behind their callers' backs couples those functions, leaks
--   between tests and invites data races. A variable with one writer is a setting or a counter.
-- remedy: Make it a member of the object that owns the work, or pass it as an argument.
SELECT m.path, m.line, m.symbol,
       'is a global variable that ' || m.detail
         || CASE m.amount WHEN 1 THEN ' writes' WHEN 2 THEN ' and another function write'
            ELSE ' and ' || (m.amount - 1) || ' other functions write' END AS message
FROM code_marks m JOIN files f USING (file_id)
WHERE f.role = 'source' AND f.purpose <> 'example' AND m.kind = 'mutable-global' AND m.amount >= :min_writers;

SELECT module, sum(code_lines) AS size
FROM files WHERE role = 'source' AND code_lines > 0 GROUP BY module;
