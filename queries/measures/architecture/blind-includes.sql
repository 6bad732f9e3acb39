-- id: blind-includes
-- dimension: architecture
-- weight: 2
-- title: Includes that cross folders by a bare name or a relative path
-- unit: includes between core files
-- prior: 500
-- least: 1
-- step: 0.05
-- reason: A header of another folder that is included by its bare name needs that folder on the search
--   path, where all its headers lie open and no reader sees a boundary being crossed. One that is reached
--   through `..` goes round the search path, so no build can keep it private. A header that lies directly
--   in a folder named `include` has no longer name, and does not count.
-- remedy: Keep few folders on the search path, and spell each include from one of them.
SELECT i.file_id, i.line, i.spelling AS symbol, 1 AS population,
       parent_folder(f.path) <> parent_folder(t.path)
         AND (i.spelling GLOB '../*' OR i.spelling GLOB './../*'
              OR instr(i.spelling, '/') = 0 AND file_name(parent_folder(t.path)) <> 'include') AS amount
FROM includes i CROSS JOIN core_files f USING (file_id) CROSS JOIN core_files t ON t.file_id = i.target_id;
