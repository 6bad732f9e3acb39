-- id: migration-without-guide
-- dimension: architecture
-- severity: note
-- title: Migrations with no guide
-- unit: unfinished migrations
-- needs: whole-tree
-- status: advisory
-- reason: While kernels live in two homes, a contributor needs to be told which one to use and how
--   to move one. A guide is a document that has a word for migration in its name or in a heading,
--   and one of the homes in its path or in that heading. The new home's own README is taken to be
--   one too, whatever its headings.
-- remedy: Write down the steps that move one kernel, beside the new home.
SELECT path, line, name AS symbol,
       'is one of ' || count(*) || ' kernels in both ' || old_family || ' and ' || new_family
         || ', and no document''s name or heading speaks of that migration' AS message,
       old_family || ' to ' || new_family AS identity, min(name) AS first_name
FROM unfinished_migrations m
GROUP BY old_family, new_family
HAVING NOT EXISTS (
  SELECT 1 FROM (SELECT path AS title FROM files WHERE role = 'doc'
                 UNION ALL SELECT path || ' ' || text FROM doc_headings)
  WHERE title REGEXP '(?i)migrat|\bporting|迁移'
    AND (instr(lower(title), lower(m.old_family)) OR instr(lower(title), lower(m.new_family))))
  AND NOT EXISTS (
    SELECT 1 FROM files
    WHERE role = 'doc' AND file_name(path) LIKE 'readme%'
      AND lower(file_name(parent_folder(path))) = lower(m.new_family));

SELECT module, count(*) AS size
FROM (SELECT f.module, min(m.name) FROM unfinished_migrations m JOIN files f USING (file_id)
      GROUP BY m.old_family, m.new_family)
GROUP BY module;
