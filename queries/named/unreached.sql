-- title: Functions and classes that nothing else in the tree uses, those with no unresolved use of their name first
-- parameter: folder = . -- Where to look.
WITH open_names AS MATERIALIZED (SELECT name, count(*) AS uses FROM open_references GROUP BY name),
defined AS MATERIALIZED (
  SELECT s.path, s.line, s.kind, s.name, coalesce(q.qualified_name, s.qualified_name) AS qualified_name,
         s.code_lines, s.is_internal
  FROM symbols s
  LEFT JOIN requalified q ON q.revision_id = (SELECT id FROM shown_revision) AND q.file = s.file_id AND q.symbol = s.symbol_id
  WHERE s.role = 'source' AND s.is_definition AND s.kind IN ('function', 'method', 'class', 'struct')
    AND (:folder = '.' OR is_under(s.path, rtrim(:folder, '/')))
    -- The language, a macro or a library calls these without naming them.
    AND NOT (s.is_macro_head OR s.is_constructor OR s.is_destructor OR s.name = 'main' OR s.name GLOB 'operator[^a-zA-Z_]*' OR s.name GLOB '*)')
),
-- What overrides is called through its base.
used AS MATERIALIZED (
  SELECT qualified_name FROM symbols WHERE is_override OR is_final AND kind = 'method'
  UNION SELECT method FROM overrides
  UNION SELECT target FROM precise_references WHERE user IS NOT target
)
SELECT d.path, d.line, d.kind, d.qualified_name, d.code_lines, d.is_internal,
       coalesce(o.uses, 0) AS unresolved
FROM defined d LEFT JOIN open_names o USING (name)
WHERE d.qualified_name NOT IN used AND NOT EXISTS (
  SELECT 1 FROM token_references WHERE target = d.qualified_name AND user IS NOT target
    AND (use <> 'type' OR NOT is_under(replace(coalesce(user, ''), '::', '/'), replace(target, '::', '/'))))
ORDER BY unresolved > 0, d.is_internal DESC, d.path, d.line;
