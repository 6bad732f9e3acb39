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
       coalesce(u.symbol || ' ', '') || d.symbol AS identity, d.symbol AS cause
FROM deprecated_uses u JOIN deprecations d USING (deprecation_id);

SELECT module, sum(code_lines) AS size
FROM files WHERE role = 'source' AND code_lines > 0 GROUP BY module;
