-- What the revision can tell. A year is 365 days, counted back from the audited commit.
CREATE TABLE scratch.known AS
SELECT name, coalesce(subfolder || '/', '') AS root, revision_id, score, low, high, in_benchmark,
       history, history <> 'none' AND EXISTS (SELECT 1 FROM file_histories) AS has_history,
       coalesce(time, (SELECT max(commit_time) FROM commits)) AS now,
       NOT EXISTS (SELECT 1 FROM missing_facts WHERE name = 'usage') AS has_references,
       NOT EXISTS (SELECT 1 FROM missing_facts WHERE name IN ('measure', 'module_ancestor')) AS is_current
FROM revisions WHERE is_shown;

-- The product's own hand-written code, in any language.
CREATE TABLE scratch.code (file_id INTEGER PRIMARY KEY, path, module, language, lines, is_header);
INSERT INTO scratch.code
SELECT file_id, path, module, language, lines, is_header FROM files
WHERE role = 'source' AND coalesce(purpose, 'core') IN ('core', 'binding') AND lines > 0;
CREATE INDEX scratch.code_by_path ON code (path);

-- An earlier release stored a flat list, which is put under the root.
CREATE TABLE scratch.module AS
SELECT module, iif(is_current, parent, nullif('.', module)) AS parent FROM modules, scratch.known
UNION SELECT '.', NULL FROM scratch.known WHERE NOT is_current;

CREATE TABLE scratch.within AS
WITH RECURSIVE up (module, ancestor, steps) AS (
  SELECT module, module, 0 FROM scratch.module
  UNION ALL
  SELECT up.module, m.parent, steps + 1 FROM up JOIN scratch.module m ON m.module = up.ancestor
  WHERE m.parent NOT NULL AND steps < 64
)
SELECT * FROM up;
CREATE INDEX scratch.within_by_module ON within (module, ancestor);
CREATE INDEX scratch.within_by_ancestor ON within (ancestor, module);

-- Each module with all below it. The map describes the 40 largest, and names their other children.
-- A passage, which is hardly more than one child, is passed over.
CREATE TABLE scratch.part AS
WITH own AS (
  SELECT module, count(*) AS files, sum(lines) AS lines, total(lines) FILTER (WHERE language = 'python') AS python
  FROM scratch.code GROUP BY 1
), summed AS (
  SELECT ancestor AS module, sum(files) AS files, sum(lines) AS lines, sum(python) AS python
  FROM own JOIN scratch.within USING (module) GROUP BY 1
), placed AS (
  SELECT s.*, m.parent, (SELECT max(steps) FROM scratch.within w WHERE w.module = s.module) AS depth,
         1.0 * s.lines / (SELECT sum(lines) FROM own) AS share
  FROM summed s JOIN scratch.module m USING (module)
)
SELECT *, NOT is_passage AND row_number() OVER (ORDER BY is_passage, lines DESC, depth, module) <= 40 AND share >= 0.003
          AND (parent NOT NULL OR (SELECT count(*) FROM summed) = 1) AS is_shown
FROM (SELECT *, EXISTS (SELECT 1 FROM placed c WHERE c.parent = p.module AND c.lines >= 0.99 * p.lines) AS is_passage FROM placed p);
CREATE INDEX scratch.part_by_module ON part (module);

-- The described module that each module counts under.
CREATE TABLE scratch.home AS
SELECT w.module, w.ancestor AS home, min(w.steps) FROM scratch.within w JOIN scratch.part p ON p.module = w.ancestor
WHERE p.is_shown OR p.parent IS NULL GROUP BY 1;
CREATE INDEX scratch.home_by_module ON home (module);

-- Includes and imports from one module to another.
CREATE TABLE scratch.edge AS
SELECT source, target, source_includes AS uses FROM module_dependencies WHERE source_includes > 0
UNION ALL
SELECT s.module, t.module, count(DISTINCT i.file_id || ' ' || i.target_id)
FROM python_imports i JOIN scratch.code s USING (file_id) JOIN scratch.code t ON t.file_id = i.target_id
WHERE s.module <> t.module GROUP BY 1, 2;

-- The document that opens each folder, in English where there are several.
CREATE TABLE scratch.readme AS
SELECT folder, path FROM (
  SELECT coalesce(nullif(parent_folder(path), ''), '.') AS folder, path,
         row_number() OVER (PARTITION BY parent_folder(path)
                            ORDER BY lower(path) NOT REGEXP '[._-]en\.\w+$', length(path), path) AS place
  FROM files WHERE role <> 'vendored' AND lower(file_name(path)) REGEXP '^readme([._-]\w+)*$' AND lines > 0)
WHERE place = 1;
