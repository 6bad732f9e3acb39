-- id: broken-anchor
-- dimension: docs
-- severity: note
-- title: Links to headings that are gone
-- unit: links to a part of a page
-- reason: The link opens the top of the page, and the reader must search for what was meant.
--   Case and punctuation are ignored, since forges and site generators differ in them.
-- remedy: Use the heading's present anchor; the view `doc_headings` lists them.
CREATE TABLE scratch.doxygen AS
SELECT DISTINCT substr(path, 1, length(path) - length(file_name(path))) AS folder FROM files
WHERE path LIKE '%doxy%' AND path LIKE '%/%' AND file_name(path) REGEXP '(?i)^doxy(file|gen\.)';

WITH link AS (
  SELECT *, substr(text, instr(text, '#')) AS anchor FROM doc_references r
  WHERE resolution = 'missing-anchor'
    -- Doxygen finds images on a path of its own, and anchors on any of its pages.
    AND NOT (text GLOB '#*' AND EXISTS (SELECT 1 FROM scratch.doxygen d WHERE instr(r.path, d.folder) = 1)))
SELECT path, line, text AS symbol,
       iif(target = path, 'this page', target) || ' has no heading or anchor ' || anchor AS message,
       anchor AS identity, 'link to ' || anchor AS cause, iif(path LIKE '%/%', 0, 1) AS stake
FROM link;

SELECT module, count(*) AS size FROM doc_references
WHERE kind = 'link' AND resolution IN ('found', 'missing-anchor') AND text LIKE '%#_%'
GROUP BY module;
