-- id: unbuilt-test
-- dimension: tests
-- severity: warning
-- title: Test files that no build file runs
-- unit: C++ test files
-- needs: whole-tree
-- reason: A test that is never compiled never fails. No CMake, Make, Bazel or Meson file and no script
--   names this one or covers it with a glob, and nothing includes it. Python tests are not judged,
--   since their runners find them by name.
-- remedy: Add the file to a test target, or delete it.
CREATE TABLE scratch.test_files AS
SELECT t.file_id, t.path, min(t.line) AS line, t.qualified_name, count(*) AS tests, f.module,
       total(t.assertions) FILTER (WHERE t.skip IS NULL) AS assertions, f.is_header,
       NOT sum(t.framework <> 'program') AS is_program,
       t.file_id IN (SELECT file_id FROM build_inputs) AS is_built
FROM tests t CROSS JOIN files f USING (file_id)
WHERE t.framework NOT IN ('unittest', 'pytest') GROUP BY t.file_id;

SELECT path, line, qualified_name AS symbol,
       'the build leaves this file out, so its '
         || iif(tests = 1, 'test never runs', tests || ' tests never run') AS message,
       file_name(path) AS identity,
       -- A program may be meant to be run by hand.
       iif(assertions > 0 AND NOT is_program, iif(tests > 1, 3, 1), 0) AS stake
FROM scratch.test_files
WHERE NOT is_built AND NOT is_header
  AND file_id NOT IN (SELECT target_id FROM includes
                      WHERE target_id IN (SELECT file_id FROM scratch.test_files WHERE NOT is_built))
  -- A program that checks nothing may be a demonstration.
  AND (NOT is_program OR assertions > 0)
  -- Only built neighbours show that the folder is built by files that were read.
  AND parent_folder(path) IN (SELECT parent_folder(path) FROM scratch.test_files GROUP BY 1 HAVING avg(is_built) >= 0.5)
  -- Where most tests seem unbuilt, they are built in a way that is not understood.
  AND (SELECT avg(is_built) FROM scratch.test_files) >= 0.5;

SELECT module, count(*) AS size FROM scratch.test_files
WHERE NOT is_header AND EXISTS (SELECT 1 FROM build_inputs) GROUP BY module;
