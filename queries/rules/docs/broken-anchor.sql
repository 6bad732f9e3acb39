-- id: broken-anchor
-- dimension: docs
-- severity: note
-- title: Links to headings that are gone
-- unit: links to a part of a page
-- threshold: many_failures = 3
-- reason: The link opens the top of the page, and the reader must search for what was meant.
--   Case and punctuation are ignored, since forges and site generators differ in them.
-- remedy: Use the heading's present anchor; the view `doc_headings` lists them.
INCLUDE trusted-pages;

WITH link AS (
  SELECT *, substr(text, instr(text, '#')) AS anchor FROM doc_references r
  WHERE resolution = 'missing-anchor' AND (file_id, 'anchor') IN scratch.trusted
    -- A query is answered by a program, and not by the page.
    AND text NOT GLOB '*[?=]*')
SELECT path, line, text AS symbol,
       iif(target = path, 'this page', target) || ' has no heading or anchor ' || anchor AS message,
       anchor AS identity, 'link to ' || anchor AS cause,
       iif(path LIKE '%/%' OR file_id IN (SELECT file_id FROM documents WHERE kind = 'release-notes'), 0, 1) AS stake
FROM link;

SELECT module, count(*) AS size FROM doc_references
WHERE kind = 'link' AND resolution IN ('found', 'missing-anchor') AND text LIKE '%#_%'
GROUP BY module;
