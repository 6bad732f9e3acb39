-- id: module-without-readme
-- dimension: docs
-- severity: note
-- title: Large modules with no README
-- unit: large modules
-- status: advisory
-- threshold: min_lines = 10000
-- threshold: lines_per_page = 2000
-- reason: A newcomer to this much code has nothing that says what it is for or where to start.
--   Any document in the module's folder or its doc folder counts, and so does one named after it.
--   Only core code is judged, and only where a third of its large modules have a page.
-- remedy: Add a README with the module's purpose, its main classes and what it may depend on.
WITH page AS MATERIALIZED (
  SELECT module, parent_folder(path) AS folder, lower(stem(path)) AS name FROM documents
  WHERE kind IN ('readme', 'guide') AND lines >= 3),
large AS MATERIALIZED (
  SELECT module, source_lines, total_source_lines FROM modules
  WHERE source_lines >= :min_lines AND module IN (SELECT module FROM core_files)),
bare AS MATERIALIZED (
  SELECT module, source_lines, iif(module = '.', '', module) AS folder FROM large m
  -- A module whose parts each have a page is explained too.
  WHERE source_lines > :lines_per_page * (SELECT count(*) FROM page p WHERE p.module = m.module)
    AND NOT EXISTS (
    SELECT 1 FROM page p
    WHERE p.folder IN (iif(m.module = '.', '', m.module), m.module || '/doc', m.module || '/docs')
       -- The root's page speaks for the folder that is the project.
       OR (p.folder = '' AND (m.module IN ('src', 'source', 'include', 'lib') OR m.module <> '.' AND
           m.module NOT LIKE '%/%/%' AND m.total_source_lines > (SELECT 0.75 * sum(source_lines) FROM modules)))
       OR lower(file_name(m.module)) IN (p.name, iif(p.name IN ('readme', 'index') AND p.folder LIKE '%doc%', lower(file_name(p.folder)), NULL)))),
-- The finding stands on the file that a reader would open first.
entry AS (
  SELECT b.module, b.source_lines, f.path, row_number() OVER (
           PARTITION BY b.module
           ORDER BY parent_folder(f.path) <> b.folder, f.role <> 'build' OR f.language IN ('shell', 'batch'),
                    length(f.path), f.path) AS rank
  FROM files f JOIN bare b USING (module) WHERE f.role IN ('source', 'build') AND f.lines > 0)
SELECT path, 1 AS line, module AS symbol,
       source_lines || ' lines of code, and no README in the module''s folder' AS message,
       file_name(module) AS identity
FROM entry
WHERE rank = 1 AND (module = '.' OR 3 * (SELECT count(*) FROM bare) <= 2 * (SELECT count(*) FROM large));

SELECT module, 1 AS size FROM modules WHERE source_lines >= :min_lines;
