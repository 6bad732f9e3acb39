-- id: unused-build-option
-- dimension: quality
-- severity: warning
-- title: Build options that nothing reads
-- unit: build options
-- needs: whole-tree
-- reason: A user who sets the option expects a different build, and gets the same one.
-- remedy: Delete the option, or restore the code that tested it.
WITH unread AS (
  SELECT o.*, count(*) OVER (PARTITION BY o.file_id, rtrim(o.name, replace(o.name, '_', ''))) AS siblings
  FROM build_options o JOIN files f USING (file_id)
  WHERE o.is_read = 0 AND file_id NOT IN (SELECT file_id FROM cmake_files WHERE is_included = 0)
    AND f.role NOT IN ('generated', 'vendored'))
SELECT path, line, name AS symbol, 'no CMake code, template or C++ reads this option' AS message, 2 AS stake
-- Many that differ only in their last word are read by a name that is computed.
FROM unread WHERE siblings < 3 OR name NOT GLOB '*_*_*';

SELECT f.module, count(*) AS size FROM build_options o JOIN files f USING (file_id)
WHERE f.role NOT IN ('generated', 'vendored') GROUP BY f.module;
