-- id: explained-modules
-- dimension: docs
-- weight: 1
-- better: higher
-- title: Lines in a module or folder that has a page
-- unit: lines of core code
-- rules: module-without-readme
-- needs: whole-tree
-- step: 0.1
-- reason: A newcomer learns what a module is for from a page in its folder, or from one that is named
--   after it.
-- remedy: Give each large module a README that says its job, its main types and what it may depend on.
WITH pages AS MATERIALIZED (
  SELECT parent_folder(path) AS folder, lower(stem(path)) AS name FROM files
  WHERE role = 'doc' AND lines >= 3 AND purpose = 'core')
SELECT file_id, code_lines AS population,
       code_lines * (module IN (SELECT folder FROM pages) OR parent_folder(path) IN (SELECT folder FROM pages)
                     OR lower(file_name(module)) IN (SELECT name FROM pages)) AS amount
FROM core_files;
