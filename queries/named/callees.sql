-- title: What a function calls, and the overrides that may run instead; then its calls that are unresolved
-- parameter: symbol: symbol -- Its qualified name, or the end of that.
WITH RECURSIVE asked AS MATERIALIZED (
  SELECT DISTINCT file_id, qualified_name AS symbol FROM symbols
  WHERE qualified_name = :symbol OR substr(qualified_name, -length(:symbol) - 2) = '::' || :symbol
  UNION
  SELECT s.file_id, s.qualified_name FROM requalified q JOIN symbols s ON s.file_id = q.file AND s.symbol_id = q.symbol
  WHERE q.revision_id = (SELECT id FROM shown_revision) AND substr('::' || q.qualified_name, -length(:symbol) - 2) = '::' || :symbol
),
overriders AS MATERIALIZED (SELECT DISTINCT method, overridden FROM overrides),
called(path, line, caller, callee, use, resolution) AS (
  SELECT u.path, u.line, u.symbol, u.target, u.use, iif(u.target_line IS NULL, 'some overload', 'resolved')
  FROM asked CROSS JOIN token_references u USING (file_id, symbol) WHERE u.use IN ('call', 'address', 'macro')
  UNION
  SELECT u.path, u.line, u.symbol, u.target, u.use, 'resolved'
  FROM asked JOIN precise_references u USING (file_id, symbol) WHERE u.use = 'call'
  UNION
  SELECT c.path, c.line, c.caller, o.method, c.use, 'through an override'
  FROM called c JOIN overriders o ON o.overridden = c.callee
),
found AS (
  SELECT 0 AS rank, * FROM called
  UNION ALL
  SELECT 1, u.path, u.line, u.symbol, u.name, NULL, 'unresolved: ' || u.reason
  FROM asked CROSS JOIN open_references u USING (file_id, symbol)
)
SELECT path, line, caller, callee, use, resolution FROM found ORDER BY rank, path, line, resolution, callee;
