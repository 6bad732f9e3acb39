-- The ways to add something: the most used registration of each kind, and the interfaces with
-- most implementers. A member is one thing that was added that way.
CREATE TABLE scratch.registered AS
SELECT r.kind, r.macro, r.idiom, r.name, r.path, r.line, r.file_id, r.via, r.origin, r.device, r.family
FROM registrations r JOIN scratch.code USING (file_id)
WHERE r.kind NOT IN ('stub', 'fallback') AND r.guard IS NOT '0';
CREATE INDEX scratch.registered_by_macro ON registered (macro, kind);

CREATE TABLE scratch.registry AS
SELECT kind, macro, min(idiom) AS idiom, count(DISTINCT name) AS names, count(DISTINCT file_id) AS files,
       min(origin = 'discovered') AS is_guessed,
       row_number() OVER (PARTITION BY iif(kind = 'other', macro, kind) ORDER BY count(DISTINCT name) DESC, macro) AS in_kind
FROM scratch.registered GROUP BY 1, 2 HAVING names >= 3;

CREATE TABLE scratch.macro_home AS
SELECT s.name AS macro, min(s.path || ':' || s.line) AS at
FROM scratch.code c CROSS JOIN symbols s USING (file_id)
WHERE c.is_header AND s.kind = 'macro' AND s.name IN (SELECT macro FROM scratch.registry) GROUP BY 1;

CREATE TABLE scratch.mechanism AS
SELECT row_number() OVER (ORDER BY class_id NOT NULL, place) AS id, * FROM (
  SELECT kind, macro AS name, NULL AS class_id, row_number() OVER (ORDER BY files DESC, names DESC, macro) AS place
  FROM scratch.registry WHERE in_kind = 1 AND (files >= 3 OR NOT is_guessed)
  UNION ALL
  SELECT NULL, name, class_id, row_number() OVER (ORDER BY (3 * own_heirs + heirs) * ln(2 + users) DESC, name, path) FROM (
    -- An implementer counts most for its nearest interface, so that a mixin does not outweigh them all.
    SELECT i.*, i.heirs - (
      SELECT count(DISTINCT d.class_id) FROM scratch.heir h CROSS JOIN scratch.class k ON k.class_id = h.class_id AND k.is_abstract
      CROSS JOIN scratch.heir d ON d.base_id = k.class_id WHERE h.base_id = i.class_id) AS own_heirs
    FROM scratch.idea i WHERE i.is_abstract)
  WHERE heirs >= 2)
WHERE place <= iif(class_id IS NULL, 4, 3);

CREATE TABLE scratch.member AS
SELECT m.id, r.name, r.path, r.line, r.file_id, r.via IS NULL AS fitness
FROM scratch.mechanism m CROSS JOIN scratch.registered r ON r.macro = m.name AND r.kind = m.kind
UNION ALL
SELECT m.id, k.qualified_name, k.path, k.line, k.file_id,
       -- A class with no method implements nothing: it only hands the interface on.
       (NOT k.is_abstract AND k.methods > 0) * (1 + (k.depth = (SELECT depth + 1 FROM scratch.class WHERE class_id = m.class_id)))
FROM scratch.mechanism m CROSS JOIN scratch.heir h ON h.base_id = m.class_id
CROSS JOIN scratch.class k ON k.class_id = h.class_id;

-- The example is from the folder that has most, and its file is short but not among the shortest.
CREATE TABLE scratch.example AS
WITH placed AS (
  SELECT m.*, c.lines, parent_folder(m.path) AS folder, count(*) OVER (PARTITION BY m.id, parent_folder(m.path)) AS neighbours
  FROM scratch.member m JOIN scratch.code c USING (file_id)
), usual AS (
  SELECT *, dense_rank() OVER (PARTITION BY id ORDER BY fitness DESC, neighbours DESC, folder) AS folder_place FROM placed
), ordered AS (
  SELECT *, row_number() OVER (PARTITION BY id ORDER BY lines, path, line) AS place, count(*) OVER (PARTITION BY id) AS choices
  FROM usual WHERE folder_place = 1
)
SELECT * FROM ordered WHERE place = (choices + 3) / 4;
