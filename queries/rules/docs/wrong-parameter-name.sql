-- id: wrong-parameter-name
-- dimension: docs
-- severity: warning
-- title: Comments that describe a parameter which is not there
-- unit: documented parameters
-- reason: A caller cannot tell which argument is meant, nor whether the rest of the comment still
--   holds. Such a `\param` was copied, or was left behind by a change.
-- remedy: Rename or remove the entry. Clang's -Wdocumentation keeps them right.
WITH wrong AS MATERIALIZED (
  SELECT file_id, function, count(DISTINCT name) AS names
  FROM doc_parameters WHERE resolution = 'missing' AND meant IS NULL
    -- Such a word opens a sentence, where the name was left out.
    AND NOT name REGEXP '^[A-Z][a-z]+$'
  GROUP BY file_id, function)
SELECT p.path, p.line, p.function AS symbol,
       'the comment describes ' || p.name || ', but there is no such parameter'
         || coalesce(', and ' || p.meant || ' is not described', '') AS message,
       p.function || ' ' || p.name AS identity,
       '\param ' || p.name || coalesce(
         ' for ' || coalesce(p.meant, max(p.meant) OVER (PARTITION BY p.file_id, p.name)), ' in ' || p.path) AS cause,
       -- A name that is a little off misleads nobody, and overloads may share a comment.
       iif(f.role = 'source' AND f.is_header AND w.names > 1 AND 1 = (
             SELECT count(*) FROM symbols s WHERE s.file_id = p.file_id AND s.qualified_name = p.function),
           min(1.5, w.names / 2.0), 0) AS stake
FROM doc_parameters p JOIN files f USING (file_id)
LEFT JOIN wrong w ON w.file_id = p.file_id AND w.function IS p.function
WHERE p.resolution = 'missing' AND f.role IN ('source', 'test');

SELECT f.module, count(*) AS size
FROM doc_parameters p JOIN files f USING (file_id)
WHERE p.resolution <> 'unknown' AND f.role IN ('source', 'test') GROUP BY f.module;
