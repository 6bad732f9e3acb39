-- id: broken-anchor
-- dimension: docs
-- severity: note
-- title: Links to headings that are gone
-- unit: links to a part of a page
-- threshold: many_failures = 3
-- reason: The link opens the top of the page, and the reader must search for what was meant.
--   Case and punctuation are ignored, since forges and site generators differ in them.
-- remedy: Use the heading's present anchor; the view `doc_headings` lists them.
CREATE TABLE scratch.trusted AS
SELECT file_id, form FROM (
  SELECT *, sum(resolved - failed) OVER folder AS lead_in_folder, sum(failed) OVER folder AS failed_in_folder
  FROM doc_habits WHERE form = 'anchor' WINDOW folder AS (PARTITION BY parent_folder(path), form))
-- A forge shows the root's pages and every README, so there it is known how a link is followed.
WHERE path NOT LIKE '%/%' OR (failed = 1 AND stem(path) LIKE 'readme')
   -- One failure is no convention.
   OR failed_in_folder = 1 OR (lead_in_folder > 0 AND (failed < :many_failures OR resolved > failed));

WITH link AS (
  SELECT *, substr(text, instr(text, '#')) AS anchor FROM doc_references r
  WHERE resolution = 'missing-anchor' AND (file_id, 'anchor') IN scratch.trusted
    -- A query is answered by a program, and not by the page.
    AND text NOT GLOB '*[?=]*')
SELECT path, line, text AS symbol,
       iif(target = path, 'this page', target) || ' has no heading or anchor ' || anchor AS message,
       anchor AS identity, 'link to ' || anchor AS cause, iif(path LIKE '%/%', 0, 1) AS stake
FROM link;

SELECT module, count(*) AS size FROM doc_references
WHERE kind = 'link' AND resolution IN ('found', 'missing-anchor') AND text LIKE '%#_%'
GROUP BY module;
