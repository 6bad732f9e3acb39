-- scratch.trusted: the pages on which a failing link of that form is a fault, and no convention.
-- Needs the threshold many_failures.
CREATE TABLE scratch.trusted AS
SELECT file_id, form FROM (
  SELECT *, sum(resolved - failed) OVER folder AS lead_in_folder, sum(failed) OVER folder AS failed_in_folder
  FROM doc_habits WHERE form <> 'path' WINDOW folder AS (PARTITION BY parent_folder(path), form))
-- A forge shows the root's pages and every README, so there it is known how a link is followed.
WHERE path NOT LIKE '%/%' OR (failed = 1 AND stem(path) LIKE 'readme')
   -- One failure is no convention.
   OR failed_in_folder = 1 OR (lead_in_folder > 0 AND (failed < :many_failures OR resolved > failed));
