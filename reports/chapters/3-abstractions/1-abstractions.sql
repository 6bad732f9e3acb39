SELECT 'text', CASE WHEN NOT has_references THEN 'unknown.references'
                    WHEN EXISTS (SELECT 1 FROM scratch.ranked) THEN 'abstractions.legend'
                    ELSE 'abstractions.none' END, '{}' FROM scratch.known;

-- The whole has twelve. Each of the weightiest modules then has three more, and names twelve.
CREATE TABLE scratch.told AS
WITH rest AS (
  SELECT *, row_number() OVER (PARTITION BY home ORDER BY place) AS turn FROM scratch.ranked WHERE place > 12
), homes AS (
  SELECT home, row_number() OVER (ORDER BY sum(sqrt(weight)) DESC, home) AS section FROM rest WHERE turn <= 15 GROUP BY 1
)
SELECT *, place AS turn, 0 AS section, 1 AS is_detailed FROM scratch.ranked WHERE place <= 12
UNION ALL
SELECT r.*, h.section, r.turn <= 3 FROM rest r JOIN homes h USING (home) WHERE h.section <= 14 AND r.turn <= 15;

SELECT form, id, arguments FROM (
  SELECT section, 0 AS turn, 'heading' AS form,
         CASE WHEN section = 0 THEN 'abstractions.whole' WHEN min(home) = '.' THEN 'abstractions.elsewhere'
              ELSE 'abstractions.module' END AS id,
         json_object('module', min(home)) AS arguments
  FROM scratch.told GROUP BY 1
  UNION ALL
  SELECT section, turn, 'item', 'abstractions.type', json_object(
    'name', name, 'at', at, 'users', nullif(users, 0), 'modules', modules,
    'how', iif(kind = 'python', 'abstractions.imported', 'abstractions.used'),
    'role', iif(is_abstract, 'abstractions.interface', NULL),
    -- A comment elsewhere in the file is the type's own only if it opens with its name.
    'quote', iif(kind = 'python', json_array(json_array('docstring', path, line)), json_array(
      json_array('above', path, first_line),
      json_array('about', path, (SELECT comment_line FROM class_comments c WHERE c.file_id = t.file_id AND c.line = t.line), word))),
    'heirs', iif(heirs = 0, NULL, json_object('n', heirs, 'names', (SELECT json_group_array(qualified_name) FROM (
      SELECT k.qualified_name FROM scratch.heir h JOIN scratch.class k USING (class_id)
      LEFT JOIN scratch.used u ON u.file_id = k.file_id AND u.name = k.qualified_name AND u.kind = 'type'
      WHERE h.base_id = t.class_id GROUP BY 1 ORDER BY max(coalesce(u.users, 0) + k.subclasses) DESC, 1 LIMIT 3)))))
  FROM scratch.told t WHERE is_detailed
  UNION ALL
  SELECT section, 99, 'item', 'abstractions.further',
         json_object('names', json_group_array(json_object('name', word, 'at', at)))
  FROM (SELECT * FROM scratch.told WHERE NOT is_detailed ORDER BY section, turn) GROUP BY 1)
WHERE (SELECT has_references FROM scratch.known) ORDER BY section, turn;

CREATE TABLE scratch.tool AS
SELECT * FROM (
  SELECT *, kind = 'macro' AS is_macro, row_number() OVER (PARTITION BY kind = 'macro' ORDER BY users DESC, name, path) AS place
  FROM scratch.idea WHERE kind = 'macro' AND users >= 5 OR kind = 'type' AND word REGEXP '(Registry|Factory|_registry|_factory)$')
WHERE place <= iif(is_macro, 8, 6);

SELECT 'heading', 'abstractions.tools', '{}' FROM scratch.tool LIMIT 1;
SELECT 'item', 'abstractions.type', json_object(
  'name', name, 'at', at, 'users', nullif(users, 0), 'modules', modules, 'heirs', NULL,
  'how', 'abstractions.used', 'role', iif(is_macro, 'abstractions.macro', NULL),
  'quote', json_array(json_array('above', path, first_line)))
FROM scratch.tool ORDER BY is_macro, place;
