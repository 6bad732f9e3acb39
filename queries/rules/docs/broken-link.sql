-- id: broken-link
-- dimension: docs
-- severity: warning
-- title: Links and images that lead nowhere
-- unit: links within the repository
-- threshold: many_failures = 3
-- reason: A reader who follows the link gets an error page, and trusts the rest less. Unless the
--   history shows the target's removal, a page below the root is judged only where most links of
--   its folder lead somewhere, or all but one.
-- remedy: Point the link at where the file is now, or remove it.
INCLUDE trusted-pages;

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
       -- What only the history shows costs no points, so that a shallow clone scores the same.
       (file_id, kind) IN scratch.trusted AS amount,
       -- Old notes stay as they were written. Below the root, a link whose target the history does
       -- not know may be one that only a built site answers.
       CASE WHEN file_id IN (SELECT file_id FROM documents WHERE kind IN ('release-notes', 'record')) THEN 0
            WHEN resolution = 'removed' THEN 2 + (path NOT LIKE '%/%')
            WHEN path NOT LIKE '%/%' THEN 2 + (target NOT NULL)
            WHEN target NOT NULL AND kind = 'link' AND text NOT GLOB '/*'
             AND (stem(path) LIKE 'readme' OR text GLOB '../*') THEN 2
            ELSE 0 END AS stake
FROM doc_references r
WHERE kind IN ('link', 'image') AND resolution IN ('missing', 'removed')
  AND (resolution = 'removed' OR (file_id, kind) IN scratch.trusted)
  -- Sphinx and its extensions write pages that the tree never held.
  AND NOT (kind = 'link' AND resolution = 'missing' AND target IS NULL AND text NOT LIKE '%/%'
           AND extension(text) <> '.md' AND parent_folder(path) || '/conf.py' IN (SELECT path FROM files))
  -- A page that came with test data still points into the tree that it was taken from.
  AND NOT (target IS NULL AND path REGEXP '(^|/)tests?/.+/.+/')
  -- A path from the root, through a top folder that the tree lacks, is one on the project's site.
  AND NOT (resolution = 'missing' AND text GLOB '/*/*'
           AND substr(text, 2, instr(substr(text, 2), '/')) NOT IN (
             SELECT substr(path, 1, instr(path, '/')) FROM files))
  -- What a hidden folder holds is shown by a tool or a forge, from another address.
  AND NOT (path GLOB '.*/*/*' AND resolution = 'missing' AND target IS NULL);

SELECT module, count(*) AS size FROM doc_references
WHERE kind IN ('link', 'image') AND resolution <> 'unknown' AND text NOT LIKE '#%'
GROUP BY module;
