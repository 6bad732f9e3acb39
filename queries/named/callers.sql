-- title: What uses a symbol, also through the methods that it overrides; then the uses of its name that are unresolved
-- parameter: symbol: symbol -- Its qualified name, or the end of that.
-- parameter: depth = 1 -- How many calls to follow back.
WITH RECURSIVE asked AS MATERIALIZED (
  SELECT qualified_name FROM symbols
  WHERE qualified_name = :symbol OR substr(qualified_name, -length(:symbol) - 2) = '::' || :symbol
  UNION
  SELECT qualified_name FROM requalified
  WHERE revision_id = (SELECT id FROM shown_revision) AND substr('::' || qualified_name, -length(:symbol) - 2) = '::' || :symbol
),
overriders AS MATERIALIZED (SELECT DISTINCT method, overridden FROM overrides),
reached(target, depth, is_virtual) AS (
  SELECT qualified_name, 1, 0 FROM asked
  UNION
  SELECT o.overridden, r.depth, 1 FROM reached r JOIN overriders o ON o.method = r.target
  UNION
  SELECT u.user, r.depth + 1, 0 FROM reached r CROSS JOIN token_references u USING (target)
  WHERE r.depth < min(:depth, 30) AND u.user NOT NULL
  UNION
  SELECT u.user, r.depth + 1, 0 FROM reached r CROSS JOIN precise_references u USING (target)
  WHERE r.depth < min(:depth, 30) AND u.user NOT NULL
),
nearest AS MATERIALIZED (
  SELECT target, min(depth * 2 + is_virtual) / 2 AS depth, min(depth * 2 + is_virtual) % 2 AS is_virtual
  FROM reached GROUP BY target
),
names AS MATERIALIZED (
  SELECT substr(target, length(rtrim(target, replace(target, ':', ''))) + 1) AS name, min(depth) AS depth
  FROM nearest GROUP BY 1
),
found AS (
  SELECT 0 AS rank, n.depth, u.path, u.line, u.symbol AS caller, u.target, u.use,
         iif(n.is_virtual, 'through an override', iif(u.target_line IS NULL, 'some overload', 'resolved')) AS resolution
  FROM nearest n CROSS JOIN token_references u USING (target)
  UNION
  SELECT 0, n.depth, u.path, u.line, u.symbol, u.target, u.use, iif(n.is_virtual, 'through an override', 'resolved')
  FROM nearest n CROSS JOIN precise_references u USING (target)
  UNION
  SELECT 1, n.depth, u.path, u.line, u.symbol, u.name, NULL, 'unresolved: ' || u.reason
  FROM names n CROSS JOIN unresolved_references u USING (name) WHERE u.reason <> 'overloads'
)
SELECT depth, path, line, caller, target, use, resolution FROM found ORDER BY rank, depth, path, line, target;
