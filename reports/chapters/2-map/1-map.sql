SELECT 'text', iif(EXISTS (SELECT 1 FROM scratch.part), 'map.legend', 'map.empty'),
       json_object('history', iif(has_history, 'map.legend-history', 'unknown.ages')) FROM scratch.known;

-- A module rests on what it uses outside itself, named at the level where the two part, and on
-- the own files of the modules above it.
CREATE TABLE scratch.base AS
SELECT *, row_number() OVER (PARTITION BY module ORDER BY uses DESC, target) AS place,
       1.0 * uses / sum(uses) OVER (PARTITION BY module) AS share
FROM (
  SELECT p.module, t.module AS target, sum(e.uses) AS uses
  FROM scratch.edge e CROSS JOIN scratch.within s ON s.module = e.source
  CROSS JOIN scratch.part p ON p.module = s.ancestor AND p.is_shown
  CROSS JOIN scratch.within a ON a.module = e.target CROSS JOIN scratch.part t ON t.module = a.ancestor
  WHERE iif(EXISTS (SELECT 1 FROM scratch.within WHERE module = p.module AND ancestor = t.module),
            t.module = e.target AND t.module <> p.module,
            EXISTS (SELECT 1 FROM scratch.within WHERE module = p.module AND ancestor = t.parent AND steps > 0))
  GROUP BY 1, 2);

-- Functions stand in where a module has no types that others use.
CREATE TABLE scratch.central AS
SELECT * FROM (
  SELECT w.ancestor AS module, i.word, i.at,
         row_number() OVER (PARTITION BY w.ancestor ORDER BY i.kind = 'function', i.weight DESC, i.name, i.path) AS place
  FROM scratch.idea i CROSS JOIN scratch.within w USING (module) WHERE i.kind <> 'macro')
WHERE place <= 3;
CREATE INDEX scratch.central_by_module ON central (module, place);

-- A module's main comment is that of the type which bears its name.
CREATE TABLE scratch.namesake AS
SELECT w.ancestor AS module, i.path, i.first_line, i.at, max(i.weight)
FROM scratch.idea i CROSS JOIN scratch.within w USING (module)
WHERE i.kind = 'type' AND lower(replace(i.word, '_', '')) = lower(replace(file_name(w.ancestor), '_', '')) GROUP BY 1;

WITH RECURSIVE tree (module, route, depth, is_shown) AS (
  SELECT module, '', -1, 0 FROM scratch.part WHERE parent IS NULL
  UNION ALL
  SELECT p.module, route || printf('%010d', 9999999999 - p.lines) || p.module || char(1), tree.depth + p.is_shown, p.is_shown
  FROM tree JOIN scratch.part p ON p.parent = tree.module AND (p.is_shown OR p.is_passage)
), lines AS (
  SELECT route, max(t.depth, 0) AS depth, 'map.module' AS id, json_object(
    'module', p.module, 'lines', p.lines, 'files', p.files, 'python', iif(p.python >= 0.05 * p.lines, p.python / p.lines, NULL),
    'source', coalesce(coalesce(r.path, i.path) || ':0', n.at),
    'quote', json_array(CASE WHEN r.path NOT NULL THEN json_array('prose', r.path, 0)
                             WHEN i.path NOT NULL THEN json_array('docstring', i.path, 0)
                             ELSE json_array('above', n.path, n.first_line) END),
    'names', (SELECT json_group_array(json_object('name', word, 'at', at))
              FROM (SELECT * FROM scratch.central c WHERE c.module = p.module ORDER BY place)),
    'largest', iif(p.module IN (SELECT module FROM scratch.central), NULL,
                   (SELECT c.path FROM scratch.within w JOIN scratch.code c USING (module)
                    WHERE w.ancestor = p.module ORDER BY c.lines DESC, c.path)),
    'first', strftime('%Y', a.first, 'unixepoch'), 'median', strftime('%Y', a.median, 'unixepoch'),
    'commits', a.last_year,
    'bases', (SELECT json_group_array(json_object('name', target, 'n', uses))
              FROM (SELECT * FROM scratch.base b WHERE b.module = p.module AND place <= 3 AND share >= 0.05 ORDER BY place))) AS arguments
  FROM tree t JOIN scratch.part p USING (module) LEFT JOIN scratch.activity a USING (module)
  LEFT JOIN scratch.readme r ON r.folder = p.module LEFT JOIN scratch.code i ON i.path = p.module || '/__init__.py'
  LEFT JOIN scratch.namesake n ON n.module = p.module
  WHERE p.is_shown
  UNION ALL
  SELECT route || '~', t.depth + 1, 'map.smaller', json_object(
    'modules', (SELECT json_group_array(json_object('name', name, 'central', word)) FROM (
      SELECT iif(is_under(p.module, t.module) AND t.is_shown, substr(p.module, length(t.module) + 2), p.module) AS name, c.word
      FROM scratch.part p LEFT JOIN scratch.central c ON c.module = p.module AND c.place = 1
      WHERE p.parent = t.module AND NOT (p.is_shown OR p.is_passage) ORDER BY p.lines DESC, p.module LIMIT 24)),
    'more', (SELECT nullif(max(count(*) - 24, 0), 0) FROM scratch.part p WHERE p.parent = t.module AND NOT (p.is_shown OR p.is_passage)))
  FROM tree t
)
SELECT 'item', id, arguments, depth FROM lines ORDER BY route;

SELECT 'text', 'map.rest', json_object('kinds', json_group_array(json_object('kind', kind, 'lines', lines, 'folder', folder)))
FROM (
  SELECT kind, sum(lines) AS lines, max(lines), folder FROM (
    SELECT 'kind.' || iif(role = 'source', purpose, role) AS kind, sum(lines) AS lines,
           coalesce(nullif(substr(path, 1, instr(path, '/') - 1), ''), '.') AS folder
    FROM files WHERE lines > 0 AND (role IN ('test', 'vendored', 'generated')
                                    OR role = 'source' AND purpose IN ('tool', 'example', 'benchmark'))
    GROUP BY 1, 3)
  GROUP BY 1 ORDER BY 2 DESC, 1);
