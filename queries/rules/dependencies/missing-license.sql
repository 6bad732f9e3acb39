-- id: missing-license
-- dimension: dependencies
-- severity: warning
-- title: Code with no licence
-- unit: vendored projects, and the project itself
-- needs: whole-tree
-- threshold: min_lines = 500
-- reason: Without its terms nobody can tell whether the code may be shipped, and most licences ask
--   that their text travel with the code.
-- remedy: Add the licence file. For a vendored copy, take it from the upstream release.
SELECT path, line, name AS symbol, 'note' AS severity,
       'is vendored with no licence file, and no licence in its sources or in a notice file' AS message
FROM dependencies d WHERE mechanism = 'vendored' AND license IS NULL
  AND folder NOT IN (SELECT folder FROM license_files)
  -- A few lines are a stub or a wrapper, and what a tool wrote has the terms of its input.
  AND :min_lines <= (SELECT total(code_lines) FROM files f WHERE is_under(f.path, d.folder) AND banner_line IS NULL)
  -- A page beside the copies may give their terms.
  AND parent_folder(folder) NOT IN (SELECT parent_folder(path) FROM files WHERE path GLOB '*/README*')
  -- A copy stands on its own. What includes other files is a test of one, or glue.
  AND NOT EXISTS (SELECT 1 FROM includes i WHERE i.file_id = d.file_id AND NOT is_under(i.target, d.folder))
UNION ALL
SELECT path, min(line), name, 'warning', 'the repository has no licence file'
FROM build_symbols WHERE kind = 'project' AND path = 'CMakeLists.txt'
  AND NOT EXISTS (SELECT 1 FROM license_files WHERE folder = '.')
  -- It may be a page of the manual, or one of a folder of licences.
  AND NOT EXISTS (SELECT 1 FROM files WHERE role <> 'vendored' AND code_lines IS NULL
                    AND path REGEXP '(?i)(^|/)(licen[cs]e|copying)')
GROUP BY path;

SELECT module, count(*) AS size FROM (
  SELECT module FROM dependencies WHERE mechanism = 'vendored'
  UNION ALL
  SELECT DISTINCT '.' FROM build_symbols WHERE kind = 'project' AND path = 'CMakeLists.txt')
GROUP BY module;
