-- id: broken-link
-- dimension: docs
-- severity: warning
-- title: Links and images that lead nowhere
-- unit: links within the repository
-- reason: A reader who follows the link gets an error page, and trusts the rest less.
-- remedy: Point the link at where the file is now, or remove it.
CREATE TABLE scratch.doxygen AS
SELECT DISTINCT substr(path, 1, length(path) - length(file_name(path))) AS folder FROM files
WHERE path LIKE '%doxy%' AND path LIKE '%/%' AND file_name(path) REGEXP '(?i)^doxy(file|gen\.)';

SELECT path, line, text AS symbol,
       'the ' || kind || ' leads to no file'
         || CASE WHEN new_name IS NOT NULL THEN '; it is now ' || new_name
                 WHEN instr(text, target) = 1 THEN '; it is written from the root, but is followed from this page''s folder'
                 WHEN target IS NOT NULL THEN '; did you mean ' || target || '?'
                 ELSE '' END
         || coalesce(' (' || iif(new_name IS NULL, 'removed', 'moved') || ' by '
                     || substr(removed_by, 1, 10) || ')', '') AS message,
       file_name(rtrim(text, '/')) AS identity,
       'link to ' || file_name(rtrim(text, '/')) AS cause,
       -- Old notes stay as they were written. A link with no trace of its target may be one that
       -- only a built site answers.
       iif(file_id IN (SELECT file_id FROM documents WHERE kind IN ('release-notes', 'record')), 0,
           iif(resolution = 'removed' OR target NOT NULL, 2, 1) + (path NOT LIKE '%/%')) AS stake
FROM doc_references r
WHERE kind IN ('link', 'image') AND resolution IN ('missing', 'removed')
  -- Doxygen finds images on a path of its own, and anchors on any of its pages.
  AND NOT (kind = 'image' AND resolution = 'missing' AND EXISTS (SELECT 1 FROM scratch.doxygen d WHERE instr(r.path, d.folder) = 1))
  -- Sphinx and its extensions write pages that the tree never held.
  AND NOT (kind = 'link' AND resolution = 'missing' AND target IS NULL AND text NOT LIKE '%/%'
           AND extension(text) <> '.md' AND parent_folder(path) || '/conf.py' IN (SELECT path FROM files))
  -- A page that came with test data still points up into the tree that it was taken from.
  AND NOT (resolution = 'missing' AND target IS NULL AND text GLOB '../*' AND path REGEXP '(^|/)tests?/.+/.+/')
  -- A path from the root, through a top folder that the tree lacks, is one on the project's site.
  AND NOT (resolution = 'missing' AND text GLOB '/*/*'
           AND substr(text, 2, instr(substr(text, 2), '/')) NOT IN (
             SELECT substr(path, 1, instr(path, '/')) FROM files))
  -- What a hidden folder holds is shown by a tool or a forge, from another address.
  AND NOT (path GLOB '.*/*/*' AND resolution = 'missing' AND target IS NULL);

SELECT module, count(*) AS size FROM doc_references
WHERE kind IN ('link', 'image') AND resolution <> 'unknown' AND text NOT LIKE '#%'
GROUP BY module;
