-- id: crowded-folders
-- dimension: architecture
-- weight: 4
-- title: Lines in flat or catch-all folders
-- unit: lines of core code
-- step: 0.05
-- reason: Inside one folder nothing marks a boundary, so anything may come to depend on anything. A
--   folder counts by the share of its files beyond thirty, a header and its source being one, and in
--   full if its name says nothing of what it holds.
-- remedy: Group the files by what they do, in folders that are named for it.
WITH folders AS MATERIALIZED (
  SELECT parent_folder(path) AS folder, max(0, 1 - 30.0 / count(DISTINCT stem(path))) AS excess
  FROM core_files GROUP BY 1)
SELECT f.file_id, f.code_lines AS population,
       f.code_lines * iif(lower(file_name(d.folder)) IN (
         SELECT n.value FROM settings s, json_each(s.value) n WHERE s.key = 'catch_all_folders'),
         1, d.excess) AS amount
FROM core_files f CROSS JOIN folders d ON d.folder = parent_folder(f.path);
