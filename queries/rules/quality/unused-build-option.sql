-- id: unused-build-option
-- dimension: quality
-- severity: warning
-- title: Build options that nothing reads
-- unit: build options
-- needs: whole-tree
-- reason: A user who sets the option expects a different build, and gets the same one.
-- remedy: Delete the option, or restore the code that tested it.
SELECT o.path, o.line, o.name AS symbol,
       'no CMake code, template or C++ reads this option' AS message, 2 AS stake
FROM build_options o JOIN files f USING (file_id)
WHERE o.is_read = 0 AND file_id NOT IN (SELECT file_id FROM cmake_files WHERE is_included = 0)
  AND f.role NOT IN ('generated', 'vendored');

SELECT f.module, count(*) AS size FROM build_options o JOIN files f USING (file_id)
WHERE f.role NOT IN ('generated', 'vendored') GROUP BY f.module;
