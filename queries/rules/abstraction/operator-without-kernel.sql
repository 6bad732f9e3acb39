-- id: operator-without-kernel
-- dimension: abstraction
-- severity: warning
-- title: Operators whose YAML names a kernel that is not registered
-- unit: operators with kernels
-- needs: whole-tree
-- reason: The generated API compiles, and throws when it looks for the kernel.
-- remedy: Register the kernel, correct its name, or take it out of the YAML.
SELECT s.path, s.kernels_line AS line, s.name AS symbol,
       'names ' || group_concat(k.value, ' and ') || ', which no backend registers' AS message,
       parent_folder(s.path) AS cause, 3 AS stake
FROM operator_specs s JOIN files f USING (file_id), json_each(s.kernels) k
WHERE f.role NOT IN ('test', 'generated', 'vendored')
  AND k.value NOT IN (SELECT name FROM registrations WHERE kind IN ('kernel', 'stub') AND guard IS NOT '0')
  -- Where many of a file's kernels seem missing, they are registered in a way that is not understood.
  AND s.file_id IN (
    SELECT file_id FROM operator_specs, json_each(kernels) GROUP BY file_id
    HAVING count(*) < 10 OR avg(value IN (SELECT name FROM registrations)) >= 0.8)
GROUP BY s.path, s.line;

SELECT f.module, count(*) AS size
FROM operator_specs s JOIN files f USING (file_id)
WHERE f.role NOT IN ('test', 'generated', 'vendored') AND s.kernels <> '[]' GROUP BY f.module;
