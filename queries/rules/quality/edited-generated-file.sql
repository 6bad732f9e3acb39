-- id: edited-generated-file
-- dimension: quality
-- severity: note
-- title: Hand edits in generated files
-- unit: generated files
-- needs: history
-- about: history
-- status: hidden
-- reason: A change made in a generated file is lost the next time its generator runs. The evidence
--   is indirect, since a commit may also regenerate one file alone.
-- remedy: Make the change in the generator or its input, and generate the file again.

-- The file's last commit changed nothing that could be its generator or input, and its subject
-- does not say that it ran a tool. The bare columns are those of that commit.
WITH last AS (
  SELECT f.path, f.banner_line, h.commit_id, h.kind, max(h.commit_time)
  FROM files f CROSS JOIN changes h USING (path)
  WHERE f.banner_line IS NOT NULL AND f.role = 'generated' GROUP BY f.path)
SELECT l.path, l.banner_line AS line, file_name(l.path) AS symbol, c.id AS identity,
       'a tool writes this file, but "' || c.subject || '" changed it and no other' AS message,
       c.id AS commit_id
FROM last l CROSS JOIN commits c ON c.id = l.commit_id
WHERE l.kind = 'modified' AND c.files = 1 AND NOT c.is_bot
  AND NOT c.subject REGEXP '(?i)generat|regen|updat|sync|bump|refresh|rebuil|release|version';

SELECT module, count(*) AS size
FROM files WHERE banner_line IS NOT NULL AND role = 'generated' GROUP BY module;
