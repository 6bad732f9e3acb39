-- title: What uses a symbol, also through the methods that it overrides; then the uses of its name that are unresolved
-- parameter: symbol: symbol -- Its qualified name, or the end of that.
-- parameter: depth = 1 -- How many calls to follow back.
WITH RECURSIVE overriders AS MATERIALIZED (SELECT DISTINCT method, overridden FROM overrides),
-- Only what is used or overrides can have callers, and that is far less than `symbols`.
asked AS MATERIALIZED (
  SELECT DISTINCT qualified_name FROM (
    SELECT qualified_name FROM referent WHERE +revision_id = (SELECT id FROM shown_revision)
    UNION ALL SELECT method FROM overriders
    UNION ALL SELECT target FROM precise_references
  ) WHERE instr(qualified_name, :symbol) AND substr('::' || qualified_name, -length(:symbol) - 2) = '::' || :symbol
),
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
  FROM (SELECT target, depth FROM nearest UNION ALL SELECT :symbol, 1) GROUP BY 1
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
  FROM names n CROSS JOIN open_references u USING (name)
)
SELECT depth, path, line, caller, target, use, resolution FROM found ORDER BY rank, depth, path, line, target;
