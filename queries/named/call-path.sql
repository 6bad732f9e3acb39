-- title: A shortest chain of calls from one function to another, or how many unresolved calls may hide one
-- parameter: from: symbol -- The caller's qualified name, or the end of that.
-- parameter: to: symbol -- The callee's.
-- parameter: depth = 12 -- The longest chain to look for.
WITH RECURSIVE overriders AS MATERIALIZED (SELECT DISTINCT method, overridden, path, line FROM overrides),
ends AS MATERIALIZED (
  SELECT DISTINCT qualified_name FROM symbols
  WHERE qualified_name = :to OR substr(qualified_name, -length(:to) - 2) = '::' || :to
),
reached(name, steps) AS (
  SELECT qualified_name, 0 FROM ends
  UNION
  SELECT o.overridden, r.steps + 1 FROM reached r JOIN overriders o ON o.method = r.name WHERE r.steps < min(:depth, 30)
  UNION
  SELECT coalesce(u.user, u.symbol), r.steps + 1 FROM reached r CROSS JOIN token_references u ON u.target = r.name
  WHERE r.steps < min(:depth, 30) AND u.use NOT IN ('type', 'value') AND u.symbol NOT NULL
  UNION
  SELECT u.user, r.steps + 1 FROM reached r CROSS JOIN precise_references u ON u.target = r.name
  WHERE r.steps < min(:depth, 30) AND u.use = 'call' AND u.user NOT NULL
),
distance AS MATERIALIZED (SELECT name, min(steps) AS steps FROM reached GROUP BY name),
edges AS MATERIALIZED (
  SELECT coalesce(u.user, u.symbol) AS caller, d.name AS callee, d.steps, u.path, u.line, u.use
  FROM distance d CROSS JOIN token_references u ON u.target = d.name WHERE u.use NOT IN ('type', 'value')
  UNION ALL
  SELECT u.user, d.name, d.steps, u.path, u.line, u.use
  FROM distance d CROSS JOIN precise_references u ON u.target = d.name WHERE u.use = 'call'
  UNION ALL
  SELECT o.overridden, d.name, d.steps, o.path, o.line, 'override' FROM distance d JOIN overriders o ON o.method = d.name
),
numbered AS MATERIALIZED (SELECT row_number() OVER (ORDER BY steps, path, line, callee) AS id, * FROM edges),
chain(step, id) AS (
  SELECT 1, min(id) FROM numbered WHERE substr('::' || caller, -length(:from) - 2) = '::' || :from
  UNION ALL
  SELECT c.step + 1, (SELECT min(n.id) FROM numbered n WHERE n.caller = e.callee)
  FROM chain c JOIN numbered e USING (id) WHERE e.steps > 0
),
-- The calls that, were they resolved, might lead to the callee.
hidden AS MATERIALIZED (
  SELECT count(*) AS calls FROM open_references
  WHERE name IN (SELECT substr(name, length(rtrim(name, replace(name, ':', ''))) + 1) FROM distance)
)
SELECT c.step, e.path, e.line, coalesce(e.caller, :from) AS caller, coalesce(e.callee, :to) AS callee,
       coalesce(e.use, 'no resolved path') AS use,
       (SELECT calls FROM hidden) AS unresolved
FROM chain c LEFT JOIN numbered e USING (id) ORDER BY c.step;
