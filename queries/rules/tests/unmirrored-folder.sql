-- id: unmirrored-folder
-- dimension: tests
-- severity: warning
-- title: Source folders with no counterpart among the tests
-- unit: lines of code in source folders
-- needs: whole-tree
-- status: hidden
-- threshold: min_lines = 500
-- reason: Where tests mirror the source, whoever changes a folder knows what to run and where a new
--   test goes. Here no test folder or file has the folder's name, and no test names anything in
--   it or below it, or reaches it through the includes of the code that it does name. The parts
--   of a folder that a test file is named after are tested through it. Code that tests reach
--   by a name in their data, or by running a program, passes for untested.
-- remedy: Add tests for the folder, beside it or in a test folder of the same name.
WITH RECURSIVE
folders AS MATERIALIZED (
  SELECT parent_folder(a.path) AS folder, sum(f.code_lines) AS lines,
         sum(a.is_reached) AS reached, max(f.code_lines), a.path, a.class, a.class_line
  FROM source_anchors a CROSS JOIN files f USING (file_id) WHERE f.purpose = 'core' GROUP BY 1),
test_folders AS MATERIALIZED (
  SELECT DISTINCT parent_folder(path) AS folder FROM files WHERE role = 'test'),
test_subjects AS MATERIALIZED (
  SELECT DISTINCT replace(replace(stem(path), 'test_', ''), '_test', '') AS subject
  FROM files WHERE role = 'test' AND file_id IN (SELECT file_id FROM tests)),
tested(folder) AS (
  SELECT folder FROM folders WHERE reached > 0
  UNION SELECT folder FROM test_folders
  -- What is registered is reached at run time, and untested-kernel judges it.
  UNION SELECT parent_folder(path) FROM files WHERE file_id IN (SELECT file_id FROM registrations)
  UNION SELECT parent_folder(folder) FROM tested WHERE folder <> '')
SELECT d.path, coalesce(d.class_line, 1) AS line, coalesce(d.class, stem(d.path)) AS symbol,
       'no test leads to anything in ' || iif(d.folder = '', 'the root folder', d.folder || '/')
         || ' (' || d.lines || ' lines of code), by a name or through includes' AS message,
       d.lines AS amount, 'folder ' || file_name(d.folder) AS identity
FROM folders d
WHERE d.lines >= :min_lines AND d.folder NOT IN tested
  AND file_name(d.folder) NOT IN (SELECT file_name(folder) FROM test_folders)
  AND NOT EXISTS (SELECT 1 FROM files WHERE role = 'test'
                  AND instr('_' || stem(path) || '_', '_' || file_name(d.folder) || '_'))
  AND NOT EXISTS (SELECT 1 FROM test_subjects WHERE instr(d.folder, '/' || subject || '/'))
  AND NOT d.folder REGEXP '(?i)(^|/)(details?|internal|impl|private|perf)(/|$)';

SELECT f.module, sum(f.code_lines) AS size
FROM source_anchors a CROSS JOIN files f USING (file_id) GROUP BY f.module;
