SELECT 'text', 'reading.legend', '{}';

SELECT 'step', 'reading.readme', json_object('path', path)
FROM scratch.readme, scratch.known WHERE folder = coalesce(nullif(rtrim(root, '/'), ''), '.');

-- A document is about the design if its name or its title says so.
SELECT 'step', 'reading.design', json_object('path', path, 'title', title) FROM (
  SELECT f.path, f.lines, (
    SELECT text FROM (SELECT text FROM doc_headings h WHERE h.file_id = f.file_id ORDER BY line LIMIT 1)
    WHERE text REGEXP '(?i)^design\b|\bdesign( doc\w*)?$|\b(architecture|internals|concepts)\b|架构|设计') AS title
  FROM files f LEFT JOIN documents d USING (file_id)
  WHERE f.role = 'doc' AND coalesce(d.kind, 'guide') IN ('readme', 'guide') AND f.lines >= 20
    AND coalesce(f.purpose, 'core') = 'core' AND f.path REGEXP '\.(md|rst|txt|dox|adoc)$')
WHERE title NOT NULL OR lower(path) REGEXP '(^|/)(arch|design|impl|(\w+_)?(architecture|internals|concepts))(/index|/readme)?\.\w+$'
ORDER BY length(path) - length(replace(path, '/', '')), lines DESC, path LIMIT 3;

-- The headers of the key types, each after those that it rests on.
SELECT 'step', 'reading.header', json_object('path', path, 'lines', lines, 'names', json_group_array(word)) FROM (
  SELECT r.path, r.word, c.lines, m.reach FROM scratch.ranked r JOIN scratch.code c USING (file_id)
  LEFT JOIN file_metrics m USING (file_id) WHERE r.place <= 8 ORDER BY r.place)
GROUP BY path ORDER BY reach NULLS LAST, path;

SELECT 'step', 'reading.example', json_object('at', e.path || ':' || e.line, 'name', e.name, 'mechanism', m.name)
FROM scratch.example e JOIN scratch.mechanism m USING (id) ORDER BY id LIMIT 1;

SELECT 'step', 'reading.busiest', json_object(
  'path', h.path, 'commits', h.recent_commits,
  'name', (SELECT qualified_name FROM symbols s WHERE s.file_id = h.file_id AND complexity NOT NULL ORDER BY code_lines DESC, line))
FROM file_histories h JOIN scratch.code USING (file_id) WHERE h.recent_commits >= 5 ORDER BY h.recent_commits DESC, h.path LIMIT 1;

SELECT 'heading', 'reading.limits', '{}';
SELECT 'item', 'reading.not-run', '{}';
SELECT 'item', 'reading.by-name', json_object('name', macro, 'at', at)
FROM scratch.registry JOIN scratch.macro_home USING (macro) ORDER BY names DESC, macro LIMIT 1;
SELECT 'item', 'reading.generated', json_object('n', count(*), 'name', spelling, 'at', min(i.path || ':' || i.line))
FROM includes i JOIN scratch.code USING (file_id) WHERE resolution = 'generated' HAVING count(*) > 0;
SELECT 'item', 'reading.unresolved', json_object('n', count(*), 'name', spelling, 'at', min(i.path || ':' || i.line))
FROM includes i JOIN scratch.code USING (file_id) WHERE resolution IN ('unresolved', 'ambiguous') HAVING count(*) > 0;
SELECT 'item', 'reading.unexpanded', json_object('n', count(*), 'name', macro, 'at', min(u.path || ':' || u.line))
FROM unexpanded_macros u JOIN scratch.code USING (file_id) HAVING count(*) > 0;
SELECT 'item', 'reading.partial', json_object('n', count(*), 'path', min(path), 'reason', reason)
FROM files WHERE role = 'source' AND status <> 'indexed' AND language NOT NULL AND reason IS NOT 'symbolic link' HAVING count(*) > 0;
SELECT 'item', 'reading.counts', '{}' FROM scratch.known WHERE has_references;
