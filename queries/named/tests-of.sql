-- title: The tests of a symbol, kernel, operator, pass, file or folder: the strongest link first, then those that reach it through calls or a registered name, then how many uses are unresolved
-- parameter: name: subject -- A registered name, a symbol's name with or without its scope, or a path
-- parameter: depth = 3 -- How many calls to follow back.
WITH RECURSIVE inside AS MATERIALIZED (SELECT file_id, path FROM files WHERE is_under(path, rtrim(:name, '/'))),
asked AS MATERIALIZED (
  SELECT DISTINCT coalesce(q.qualified_name, s.qualified_name) AS target, s.name, s.kind
  FROM symbols s
  LEFT JOIN requalified q ON q.revision_id = (SELECT id FROM shown_revision) AND q.file = s.file_id AND q.symbol = s.symbol_id
  WHERE s.kind <> 'namespace'
    AND (s.qualified_name = :name OR substr(s.qualified_name, -length(:name) - 1) = ':' || :name
         OR s.file_id IN (SELECT file_id FROM inside) AND (s.is_definition OR s.kind NOT IN ('class', 'struct')))
),
linked AS MATERIALIZED (
  SELECT target_kind, target, kind AS link, strength, path, line, test FROM test_links
  WHERE target = :name OR substr(target, -length(:name) - 1) IN (':' || :name, '.' || :name)
     OR target_path IN (SELECT path FROM inside)
     OR target_kind <> 'symbol' AND target IN (SELECT name FROM registrations WHERE file_id IN (SELECT file_id FROM inside))
),
overriders AS MATERIALIZED (SELECT DISTINCT method, overridden FROM overrides),
reached(target, depth) AS (
  SELECT target, 1 FROM asked
  UNION
  SELECT o.overridden, r.depth FROM reached r JOIN overriders o ON o.method = r.target
  UNION
  SELECT u.user, r.depth + 1 FROM reached r CROSS JOIN token_references u USING (target)
  WHERE r.depth < min(:depth, 30) AND u.user NOT NULL
  UNION
  SELECT u.user, r.depth + 1 FROM reached r CROSS JOIN precise_references u USING (target)
  WHERE r.depth < min(:depth, 30) AND u.user NOT NULL
),
nearest AS MATERIALIZED (SELECT target, min(depth) AS depth FROM reached GROUP BY target),
uses AS MATERIALIZED (
  SELECT n.target, n.depth, u.file_id, u.line FROM nearest n CROSS JOIN token_references u USING (target)
  UNION
  SELECT n.target, n.depth, u.file_id, u.line FROM nearest n CROSS JOIN precise_references u USING (target)
),
cases AS MATERIALIZED (SELECT file_id, path, line, end_line, qualified_name FROM tests),
called AS (
  SELECT u.target, t.path, t.line, t.qualified_name AS test, min(u.depth) AS depth
  FROM uses u JOIN cases t ON t.file_id = u.file_id AND u.line BETWEEN t.line AND t.end_line
  WHERE (t.path, t.qualified_name) NOT IN (SELECT path, coalesce(test, '') FROM linked)
  GROUP BY t.file_id, t.line, t.qualified_name
),
-- A method of a registered class runs under the class's name.
registered AS MATERIALIZED (
  SELECT r.kind, r.name, min(n.depth) AS depth
  FROM (SELECT target, depth FROM nearest UNION ALL
        SELECT rtrim(rtrim(target, replace(target, ':', '')), ':'), depth FROM nearest) n
  JOIN registered_symbols r USING (target)
  WHERE (r.kind, r.name) NOT IN (SELECT target_kind, target FROM linked) GROUP BY 1, 2
),
found AS (
  SELECT 0 AS rank, *, NULL AS depth FROM linked
  UNION ALL
  SELECT 1, 'symbol', target, 'calls', iif(depth = 1, 2, 1), path, line, test, depth FROM called
  UNION ALL
  SELECT 1, l.target_kind, l.target, l.kind, iif(r.depth = 1, min(l.strength, 2), 1), l.path, l.line, l.test, r.depth
  FROM test_links l JOIN registered r ON r.kind = l.target_kind AND r.name = l.target WHERE l.strength > 1
  UNION ALL
  SELECT 2, NULL, :name, 'unresolved uses: ' || count(*), NULL, NULL, NULL, NULL, NULL
  FROM (SELECT DISTINCT name FROM asked WHERE kind IN ('function', 'method')) a
  CROSS JOIN open_usage o ON o.name = a.name AND o.revision_id = (SELECT id FROM shown_revision)
  CROSS JOIN json_each(o.places) HAVING count(*) > 0
)
SELECT target_kind, target, link, strength, path, line, test, depth FROM found
ORDER BY rank, strength DESC, depth, target_kind, target, path, line, test;
