-- The files of the product that use each name which another of its files declares. A use of a
-- member counts for its class.
CREATE TABLE scratch.used AS
WITH named AS MATERIALIZED (
  SELECT r.seq, r.file, iif(r.kind IN ('function', 'macro'), r.kind, 'type') AS kind,
         iif(r.kind IN ('method', 'field', 'enumerator'),
             rtrim(rtrim(r.qualified_name, replace(r.qualified_name, ':', '')), ':'), r.qualified_name) AS name
  FROM referent r CROSS JOIN scratch.code c ON c.file_id = r.file
  WHERE r.revision_id = (SELECT revision_id FROM scratch.known) AND c.is_header AND r.kind NOT IN ('alias', 'variable')
)
SELECT name, kind, file AS file_id, count(DISTINCT user) AS users, count(DISTINCT c.module) AS modules
FROM (
  SELECT n.name, n.kind, n.file, u.file AS user
  FROM named n CROSS JOIN usage u ON u.referent = n.seq AND u.revision_id = (SELECT revision_id FROM scratch.known)
  UNION ALL
  -- A macro that heads a body, as a registration may, is not among the references.
  SELECT n.name, n.kind, n.file, r.file_id FROM registrations r JOIN named n ON n.name = r.macro AND n.kind = 'macro'
  WHERE r.via IS NULL)
CROSS JOIN scratch.code c ON c.file_id = user
WHERE user <> file GROUP BY file, name, kind;
CREATE INDEX scratch.used_by_file ON used (file_id, name);

CREATE TABLE scratch.class AS
SELECT k.* FROM classes k JOIN scratch.code USING (file_id);
CREATE INDEX scratch.class_by_id ON class (class_id);
CREATE INDEX scratch.class_by_file ON class (file_id, qualified_name);

-- Each class of the product with those that derive from it, directly or not.
CREATE TABLE scratch.heir AS
WITH RECURSIVE direct AS MATERIALIZED (
  SELECT base_id, class_id FROM inheritance JOIN scratch.code USING (file_id) WHERE base_id <> class_id
), below (base_id, class_id) AS (
  SELECT * FROM direct UNION SELECT b.base_id, d.class_id FROM below b JOIN direct d ON d.base_id = b.class_id
)
SELECT * FROM below;
CREATE INDEX scratch.heir_by_base ON heir (base_id);

-- Python's classes, and the files that import them or derive from them. A name that several
-- classes have counts only where the import leads to its file.
CREATE TABLE scratch.python_class AS
WITH defined AS MATERIALIZED (
  SELECT s.*, count(*) OVER (PARTITION BY s.name) AS namesakes
  FROM scratch.code c CROSS JOIN python_symbols s USING (file_id)
  WHERE c.language = 'python' AND s.kind = 'class' AND s.name = s.qualified_name
), imported AS MATERIALIZED (
  SELECT i.name, i.file_id, i.target_id FROM python_imports i JOIN scratch.code c USING (file_id)
  WHERE i.target_id NOT NULL AND i.name IN (SELECT name FROM defined)
), based AS MATERIALIZED (
  SELECT substr(b.value, length(rtrim(b.value, replace(b.value, '.', ''))) + 1) AS name, d.file_id,
         d.name AS heir, b.value GLOB '*.*' AS is_dotted,
         substr(b.value, 1, instr(b.value, '.') - 1) AS head
  FROM defined d, json_each(d.bases) b
), own_heads AS MATERIALIZED (
  SELECT DISTINCT file_id, coalesce(alias, name, module) AS head FROM python_imports WHERE target_id NOT NULL
), links AS (
  SELECT d.file_id, d.name, i.file_id AS user, NULL AS heir FROM defined d JOIN imported i USING (name)
  WHERE d.namesakes = 1 OR i.target_id = d.file_id
  UNION ALL
  SELECT d.file_id, d.name, b.file_id, b.heir FROM defined d JOIN based b USING (name)
  WHERE b.heir <> d.name AND (b.file_id = d.file_id AND NOT b.is_dotted
     OR (b.file_id, d.name, d.file_id) IN (SELECT file_id, name, target_id FROM imported)
     OR d.namesakes = 1 AND (b.file_id, iif(b.is_dotted, b.head, b.name)) IN own_heads)
), counted AS (
  SELECT l.file_id, l.name, count(DISTINCT nullif(l.user, l.file_id)) AS users, count(DISTINCT c.module) AS modules,
         count(l.heir) AS heirs, min(l.heir) AS heir
  FROM links l JOIN scratch.code c ON c.file_id = l.user GROUP BY 1, 2
)
SELECT k.*, min(d.line) AS line, d.end_line FROM counted k JOIN defined d USING (file_id, name) GROUP BY 1, 2;

-- What the rest is built on. The weight grows with users and implementers, and more slowly with
-- how far they are spread and how much the thing does. Helpers for logs, checks and strings are
-- used everywhere and say nothing of the design.
CREATE TABLE scratch.idea AS
WITH declared AS (
  SELECT s.file_id, s.qualified_name AS name, s.name AS word, u.kind, s.kind = 'enum' AS is_enum,
         min(s.line) AS line, s.first_line, s.end_line - s.line AS length, u.users, u.modules
  FROM scratch.code c CROSS JOIN symbols s USING (file_id)
  CROSS JOIN scratch.used u ON u.file_id = s.file_id AND u.name = s.qualified_name
  WHERE c.is_header AND s.name NOT NULL AND CASE u.kind
    WHEN 'type' THEN s.kind IN ('class', 'struct', 'union', 'enum') AND s.is_definition AND s.access IS NULL
    WHEN 'macro' THEN s.kind = 'macro' AND s.parameters > 0 AND s.end_line > s.line + 1
    ELSE s.kind = 'function' AND s.name NOT GLOB 'operator*' END
  GROUP BY 1, 2, 4
), every AS (
  SELECT d.file_id, d.name, d.word, d.kind, d.line, d.first_line, d.users, d.modules, k.class_id, k.is_abstract,
         (SELECT count(*) FROM scratch.heir WHERE base_id = k.class_id) AS heirs,
         coalesce(k.methods + k.fields / 3.0 + k.complexity / 10.0, iif(d.is_enum, min(d.length, 40) / 10.0, 0)) AS size
  FROM declared d LEFT JOIN scratch.class k
    ON d.kind = 'type' AND k.file_id = d.file_id AND k.qualified_name = d.name AND k.line = d.line
  UNION ALL
  SELECT file_id, name, name, 'python', line, line, users, modules, NULL, 0, heirs, (end_line - line) / 40.0
  FROM scratch.python_class
)
SELECT e.*, c.path, c.path || ':' || e.line AS at, c.module, h.home,
       (e.users + e.heirs / 2.0) * ln(1 + e.modules) * pow(ln(2 + e.size), 2) AS weight
FROM every e JOIN scratch.code c USING (file_id) JOIN scratch.home h USING (module)
WHERE e.users + e.heirs >= 2
  AND lower(c.path) NOT REGEXP '(^|/)(log|logging|logger|strings?|enforce|errors?|exceptions?|asserts?|checks?|(tiny)?format|printf|str(ing)?_?(utils?|helpers?|view|piece|ref))(/|\.\w+$)'
  AND e.word NOT REGEXP 'Logger$|^Log(Message|Stream|Level|Severity)|^(Small)?String(View|Piece|Ref)?$|^string(_view)?$|(Exception|Error)$'
  AND NOT (e.kind = 'macro' AND e.word REGEXP '(^|_)(D?V?LOG\w?|\w?CHECK|ASSERT|ENFORCE|THROW|ERROR|WARN\w*|FATAL|DEBUG|TRACE|RETURN|DISALLOW|DISABLE|UNUSED)(_|$)');
CREATE INDEX scratch.idea_by_module ON idea (module);
CREATE INDEX scratch.idea_by_home ON idea (home);

-- The types in order, in the whole and in their module's part of the map.
CREATE TABLE scratch.ranked AS
SELECT *, row_number() OVER (ORDER BY weight DESC, name, path) AS place,
       row_number() OVER (PARTITION BY home ORDER BY weight DESC, name, path) AS home_place
FROM scratch.idea WHERE kind IN ('type', 'python');
