SELECT 'text', iif(EXISTS (SELECT 1 FROM scratch.mechanism), 'extending.legend', 'extending.none'), '{}'
FROM scratch.known WHERE has_references;
SELECT 'text', 'unknown.interfaces', '{}' FROM scratch.known WHERE NOT has_references;
SELECT 'more', 'unknown.additions', '{}' FROM scratch.known WHERE NOT has_history AND EXISTS (SELECT 1 FROM scratch.mechanism);

-- An addition is a commit of up to 40 files that made a file whose member's line it still owns,
-- and that neither moved nor deleted any. The latest twenty of each mechanism are read.
CREATE TABLE scratch.addition AS
SELECT * FROM (
  SELECT m.id, c.commit_id, c.commit_time, k.subject, m.name, min(m.path) AS path,
         row_number() OVER (PARTITION BY m.id ORDER BY c.commit_time DESC, c.commit_id) AS place
  FROM scratch.member m CROSS JOIN changes c ON c.path = m.path AND c.kind = 'added'
  CROSS JOIN commits k ON k.id = c.commit_id
  WHERE k.files BETWEEN 2 AND 40 AND k.intent IS NOT 'refactor' AND k.intent IS NOT 'revert'
    AND EXISTS (SELECT 1 FROM blame b WHERE b.file_id = m.file_id AND m.line BETWEEN b.first_line AND b.last_line
                                        AND b.commit_id = c.commit_id)
  GROUP BY 1, 2
  HAVING NOT EXISTS (SELECT 1 FROM changes o WHERE o.commit_id = c.commit_id AND o.kind IN ('deleted', 'renamed')))
WHERE place <= 20;

-- Mechanisms that are extended together share their additions, which are told once.
CREATE TABLE scratch.latest AS
SELECT min(id) AS id, commit_id, commit_time, subject, name FROM scratch.addition WHERE place = 1 GROUP BY commit_id;

CREATE TABLE scratch.touch AS
SELECT a.id, a.commit_id, a.place, c.path, c.kind, c.path = a.path AS is_member
FROM scratch.addition a CROSS JOIN changes c USING (commit_id);

-- What a third or more of them did: change one file, or add to one folder. Only files that are still
-- there count.
CREATE TABLE scratch.habit AS
SELECT *, row_number() OVER (PARTITION BY id, kind ORDER BY times DESC, place) AS turn FROM (
  SELECT id, kind, iif(kind = 'added', coalesce(nullif(parent_folder(path), ''), '.'), path) AS place,
         count(DISTINCT commit_id) AS times
  FROM scratch.touch t WHERE EXISTS (SELECT 1 FROM files WHERE path = t.path) GROUP BY 1, 2, 3) h
WHERE times >= 2 AND 3 * times >= (SELECT count(*) FROM scratch.addition a WHERE a.id = h.id);

SELECT form, message, arguments FROM (
  SELECT id, 0 AS turn, 'heading' AS form,
         CASE WHEN class_id NOT NULL THEN 'extending.implement' WHEN kind = 'other' THEN 'extending.register'
              ELSE 'extending.add' END AS message, json_object('kind', kind, 'name', name) AS arguments
  FROM scratch.mechanism
  UNION ALL
  SELECT m.id, 1, 'text', 'extending.registry', json_object(
    'macro', m.name, 'at', d.at, 'names', r.names, 'files', r.files, 'folder', coalesce(nullif(e.folder, ''), '.'),
    'guess', iif(r.is_guessed, 'extending.guessed', NULL),
    'others', (SELECT json_group_array(json_object('name', macro, 'n', names)) FROM (
      SELECT * FROM scratch.registry o WHERE o.kind = m.kind AND o.in_kind BETWEEN 2 AND 4
        AND (o.files >= 3 OR NOT o.is_guessed) ORDER BY in_kind)))
  FROM scratch.mechanism m JOIN scratch.registry r ON r.macro = m.name AND r.kind = m.kind
  JOIN scratch.example e USING (id) LEFT JOIN scratch.macro_home d ON d.macro = m.name
  UNION ALL
  SELECT m.id, 1, 'text', 'extending.interface', json_object(
    'name', m.name, 'at', k.path || ':' || k.line, 'heirs', (SELECT count(*) FROM scratch.member WHERE id = m.id),
    'methods', (SELECT json_group_array(name) FROM (
      SELECT s.name FROM symbols s WHERE s.file_id = k.file_id AND s.is_pure AND NOT s.is_destructor
        AND s.qualified_name = m.name || '::' || s.name GROUP BY 1 ORDER BY min(s.line) LIMIT 10)),
    'more', (SELECT nullif(max(count(DISTINCT s.name) - 10, 0), 0) FROM symbols s WHERE s.file_id = k.file_id AND s.is_pure
        AND NOT s.is_destructor AND s.qualified_name = m.name || '::' || s.name))
  FROM scratch.mechanism m JOIN scratch.class k USING (class_id)
  UNION ALL
  SELECT id, 2, 'more', 'extending.example', json_object('name', name, 'at', path || ':' || line) FROM scratch.example
  UNION ALL
  SELECT id, 3, 'listing', 'extending.listing', json_object('lines', json_array(e.path, coalesce(s.first_line, e.line), s.end_line))
  FROM scratch.example e JOIN scratch.mechanism m USING (id)
  LEFT JOIN symbols s ON m.class_id NOT NULL AND s.file_id = e.file_id AND s.line = e.line AND s.qualified_name = e.name
  WHERE m.class_id NOT NULL OR (SELECT idiom FROM scratch.registry WHERE macro = m.name) IS NOT 'files' GROUP BY id
  UNION ALL
  SELECT id, 4, 'text', 'extending.latest', json_object(
    'name', name, 'commit', commit_id, 'date', date(commit_time, 'unixepoch'), 'subject', subject,
    'added', (SELECT json_group_array(path) FROM (
      SELECT path FROM scratch.touch t WHERE t.id = a.id AND t.place = 1 AND kind = 'added' ORDER BY is_member DESC, path LIMIT 6)),
    'changed', (SELECT json_group_array(path) FROM (
      SELECT path FROM scratch.touch t WHERE t.id = a.id AND t.place = 1 AND kind <> 'added' ORDER BY path LIMIT 6)),
    'files', (SELECT count(*) FROM scratch.touch t WHERE t.id = a.id AND t.place = 1))
  FROM scratch.latest a
  UNION ALL
  SELECT id, 5, 'more', iif(kind = 'added', 'extending.habit-added', 'extending.habit-changed'), json_object(
    'n', (SELECT count(*) FROM scratch.addition a WHERE a.id = h.id),
    'places', json_group_array(json_object('name', place, 'n', times)))
  FROM (SELECT * FROM scratch.habit WHERE turn <= 5 AND id IN (SELECT id FROM scratch.latest) ORDER BY id, kind, turn) h GROUP BY id, kind)
ORDER BY id, turn, message;

CREATE TABLE scratch.other_registry AS
SELECT r.*, d.at FROM scratch.registry r LEFT JOIN scratch.macro_home d USING (macro)
WHERE (r.in_kind = 1 OR r.kind NOT IN (SELECT kind FROM scratch.mechanism WHERE kind NOT NULL))
  AND r.macro NOT IN (SELECT name FROM scratch.mechanism)
ORDER BY r.names DESC, r.macro LIMIT 12;

SELECT 'heading', 'extending.others', '{}' FROM scratch.other_registry LIMIT 1;
SELECT 'row', 'extending.other', json_object(
  'macro', macro, 'kind', nullif(kind, 'other'), 'names', names,
  'at', (SELECT path || ':' || line FROM scratch.registered e WHERE e.macro = o.macro AND e.kind = o.kind ORDER BY path, line))
FROM scratch.other_registry o ORDER BY names DESC, macro;
