-- id: deprecated-in-use
-- dimension: abstraction
-- severity: warning
-- title: Uses of deprecated headers and symbols
-- unit: lines of code
-- reason: While the project itself uses what it has deprecated, the old interface cannot go, and
--   the uses teach newcomers the wrong one.
-- remedy: Move the use to the replacement, or take the deprecation back.
SELECT u.path, u.line, coalesce(u.symbol, d.symbol) AS symbol,
       iif(d.kind = 'file', 'includes ', 'uses ') || d.symbol || ', deprecated at ' || d.path || ':'
         || d.line || coalesce(' (' || d.note || ')', '') AS message,
       coalesce(u.symbol || ' ', '') || d.symbol AS identity, d.symbol AS cause,
       -- With no replacement there is nothing to do, and its own file has to keep it working.
       -- So has code that handles the old type, and code under an #if.
       iif(d.note REGEXP '(?i:instead|prefer|replace)|[Uu]se \S*[A-Z_:(`/]' AND NOT d.note REGEXP '(?i)\b(no|without) replacement'
           AND d.kind NOT IN ('class', 'struct')
           AND stem(u.path) <> stem(d.path) AND (d.kind = 'file' OR EXISTS (
             SELECT 1 FROM symbols s WHERE s.file_id = u.file_id AND s.complexity NOT NULL
               AND s.guard IS NULL AND u.line > s.line AND u.line <= s.end_line))
           AND (u.file_id, coalesce(u.symbol, '')) NOT IN (
             SELECT file_id, symbol FROM code_marks WHERE kind = 'conditionals' AND symbol NOT NULL), 1.5, 0) AS stake
FROM deprecated_uses u JOIN deprecations d USING (deprecation_id)
-- A notice below a header's first macros describes the next macro, not the file.
WHERE (d.kind <> 'file' OR 2 >= (
  SELECT count(*) FROM symbols s WHERE s.file_id = d.file_id AND s.kind = 'macro' AND s.line < d.line))
  -- What a template or a file that was read in part declares is not in sight, and may be what is meant.
  AND NOT (d.kind = 'function' AND file_name(replace(d.symbol, '::', '/')) IN (
    SELECT s.name FROM files f CROSS JOIN symbols s USING (file_id)
    WHERE f.status = 'partial' AND f.is_header AND s.kind = 'function'
      AND s.qualified_name NOT IN (SELECT symbol FROM deprecations WHERE symbol NOT NULL)))
  -- A using-declaration may hide a global alias behind its namesake in a namespace.
  AND NOT (d.kind = 'alias' AND d.symbol IN (
    SELECT name FROM symbols WHERE kind = 'alias' AND access IS NULL AND qualified_name <> name));

SELECT module, sum(code_lines) AS size
FROM files WHERE role = 'source' AND code_lines > 0 GROUP BY module;
