-- id: crowded-folders
-- dimension: architecture
-- weight: 1
-- title: Lines in flat or catch-all folders
-- unit: lines of core code
-- step: 0.05
-- reason: Inside one folder nothing marks a boundary, so anything may come to depend on anything. A
--   folder counts by its lines beyond 20,000, or beyond 10,000 if its name says nothing of what it holds.
-- remedy: Group the files by what they do, in folders that are named for it.
WITH folders AS MATERIALIZED (
  SELECT parent_folder(path) AS folder, total(code_lines) AS lines,
         iif(lower(file_name(parent_folder(path))) IN (
               SELECT n.value FROM settings s, json_each(s.value) n WHERE s.key = 'catch_all_folders'),
             10000, 20000) AS room
  FROM core_files GROUP BY 1)
SELECT f.file_id, f.code_lines AS population, f.code_lines * (1 - d.room / max(1.0 * d.room, d.lines)) AS amount
FROM core_files f CROSS JOIN folders d ON d.folder = parent_folder(f.path);
