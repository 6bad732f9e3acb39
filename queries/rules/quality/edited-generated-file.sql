-- id: edited-generated-file
-- dimension: quality
-- severity: note
-- title: Hand edits in generated files
-- unit: generated files
-- threshold: max_lines = 20
-- needs: history
-- about: history
-- status: hidden
-- reason: A change made in a generated file is lost the next time its generator runs. The evidence
--   is indirect, since a commit may also regenerate one file alone.
-- remedy: Make the change in the generator or its input, and generate the file again.

-- A commit that changed the file and nothing that could be its generator or input, whose lines
-- are still there, and whose subject does not say that it ran a tool.
WITH lines AS MATERIALIZED (
  SELECT f.path, b.commit_id, min(b.first_line) AS line,
         sum(b.last_line - b.first_line + 1) AS size
  FROM files f CROSS JOIN blame b USING (file_id)
  WHERE f.banner_line IS NOT NULL AND f.role = 'generated' AND b.first_line > f.banner_line
  GROUP BY f.file_id, b.commit_id)
SELECT l.path, l.line, substr(c.id, 1, 12) AS symbol,
       'a tool writes this file, but "' || c.subject || '" changed it and no other' AS message,
       c.id AS commit_id
FROM lines l CROSS JOIN commits c ON c.id = l.commit_id
WHERE c.files = 1 AND NOT c.is_bot AND l.size <= :max_lines
  AND NOT c.subject REGEXP '(?i)generat|regen|updat|sync|bump|refresh|rebuil|release|version'
  AND EXISTS (SELECT 1 FROM changes h
              WHERE h.commit_id = c.id AND h.path = l.path AND h.kind = 'modified');

SELECT module, count(*) AS size
FROM files WHERE banner_line IS NOT NULL AND role = 'generated' GROUP BY module;
