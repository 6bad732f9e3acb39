-- The lines of the outermost declarations under each #if condition.
CREATE TABLE scratch.guarded AS
SELECT s.guard, s.file_id, s.path, s.line, s.qualified_name AS name, s.end_line - s.first_line + 1 AS lines
FROM scratch.code c CROSS JOIN symbols s USING (file_id)
WHERE s.guard NOT NULL AND s.kind <> 'namespace' AND s.qualified_name NOT NULL
  AND (s.parent_id IS NULL OR (SELECT p.kind = 'namespace' OR p.guard IS NULL FROM symbols p
                               WHERE p.file_id = s.file_id AND p.symbol_id = s.parent_id));

CREATE TABLE scratch.switch AS
WITH RECURSIVE words (guard, word, rest) AS (
  SELECT DISTINCT guard, '', replace(replace(replace(replace(replace(replace(replace(replace(
    guard, '(', ' '), ')', ' '), '!', ' '), '&', ' '), '|', ' '), '<', ' '), '>', ' '), '=', ' ') || ' ' FROM scratch.guarded
  UNION ALL
  SELECT guard, substr(rest, 1, instr(rest, ' ') - 1), ltrim(substr(rest, instr(rest, ' ') + 1)) FROM words WHERE rest <> ''
), tested AS MATERIALIZED (SELECT DISTINCT guard, word FROM words WHERE word REGEXP '^[A-Za-z]\w+$' AND word <> 'defined'),
placed AS (
  SELECT t.word, g.*, row_number() OVER (PARTITION BY t.word ORDER BY g.lines DESC, g.path, g.line) AS place
  FROM tested t JOIN scratch.guarded g USING (guard)
)
SELECT word AS macro, sum(lines) AS lines, count(DISTINCT file_id) AS files,
       max(iif(place = 1, name, NULL)) AS name, max(iif(place = 1, path || ':' || line, NULL)) AS at
FROM placed GROUP BY 1 HAVING sum(lines) >= 10 ORDER BY 2 DESC, 1 LIMIT 12;

CREATE TABLE scratch.option AS
SELECT * FROM (
  SELECT o.*, row_number() OVER (PARTITION BY name ORDER BY length(o.path) - length(replace(o.path, '/', '')), o.path, o.line) AS place
  FROM build_options o JOIN files f USING (file_id) WHERE f.role <> 'vendored')
WHERE place = 1;

SELECT 'text', CASE count(DISTINCT path) WHEN 0 THEN 'build.no-options' WHEN 1 THEN 'build.options' ELSE 'build.spread' END, json_object(
  'n', count(*), 'file', (SELECT path FROM scratch.option GROUP BY 1 ORDER BY count(*) DESC, 1),
  'most', (SELECT count(*) FROM scratch.option GROUP BY path ORDER BY 1 DESC))
FROM scratch.option;
SELECT 'more', iif(count(*) > 0, 'build.switches', 'build.no-switches'), '{}' FROM scratch.switch;

-- The definition of each macro, and the option that its condition tests: one that is named like the
-- macro, else the innermost of the simplest condition.
CREATE TABLE scratch.definition AS
SELECT * FROM (
  SELECT d.macro, d.condition, d.path || ':' || d.line AS at, o.name AS option,
         row_number() OVER (PARTITION BY d.macro ORDER BY
           o.name IS NULL, ('_' || d.macro) NOT GLOB '*_' || o.name, length(d.condition), d.path, d.line,
           instr(d.condition, o.name) DESC) AS place
  FROM scratch.switch s JOIN build_definitions d USING (macro) JOIN files f USING (file_id)
  LEFT JOIN scratch.option o
    ON instr(' ' || replace(replace(d.condition, '(', ' '), ')', ' ') || ' ', ' ' || o.name || ' ')
  WHERE d.condition NOT NULL AND f.role NOT IN ('vendored', 'test', 'example'))
WHERE place = 1;

SELECT 'row', 'build.switch', json_object(
  'macro', s.macro, 'lines', s.lines, 'files', s.files, 'name', s.name, 'at', s.at, 'option', o.name,
  'option_at', o.path || ':' || o.line, 'default', o.default_value, 'help', nullif(o.description, ''),
  'condition', d.condition, 'defined_at', d.at)
FROM scratch.switch s LEFT JOIN scratch.definition d USING (macro)
LEFT JOIN scratch.option o ON o.name = coalesce(d.option, (
  SELECT name FROM scratch.option WHERE name = s.macro OR instr(name, '_') AND substr(s.macro, -length(name) - 1) = '_' || name
  ORDER BY length(name) DESC, name))
ORDER BY s.lines DESC, s.macro;

CREATE TABLE scratch.generator AS
SELECT g.generator, g.how, count(DISTINCT g.output) AS outputs, min(g.path || ':' || g.line) AS at
FROM generated_files g JOIN files f USING (file_id)
WHERE g.generator NOT NULL AND g.how IN ('command', 'template') AND f.role NOT IN ('vendored', 'test')
  AND g.output REGEXP '\.(h|hh|hpp|hxx|inc|inl|def|c|cc|cpp|cxx|cu|cuh|py)$'
  -- The output of a template that no command names is only a guess from its name.
  AND g.path <> g.generator
  AND file_name(g.output) NOT IN (SELECT file_name(i.path) FROM generator_inputs i WHERE i.generator = g.generator)
GROUP BY 1, 2
-- A script that is given patterns, or files of the tree, copies them.
HAVING NOT max(g.output GLOB '*[*]*' OR EXISTS (SELECT 1 FROM files o WHERE o.path = g.output AND o.role = 'source'));

SELECT 'heading', 'build.generators', '{}';
SELECT 'text', iif(count(*) > 0, 'build.generators-legend', 'build.no-generators'),
       json_object('n', count(*), 'more', nullif(max(count(*) - 30, 0), 0)) FROM scratch.generator;
SELECT 'row', 'build.generator', json_object(
  'generator', generator, 'how', 'how.' || how, 'at', at, 'more', nullif(max(outputs - 3, 0), 0),
  'inputs', (SELECT json_group_array(path) FROM (
    SELECT path FROM generator_inputs i WHERE i.generator = g.generator ORDER BY 1 LIMIT 3) HAVING count(*) > 0),
  'more_inputs', (SELECT nullif(max(count(*) - 3, 0), 0) FROM generator_inputs i WHERE i.generator = g.generator),
  'outputs', (SELECT json_group_array(output) FROM (
    SELECT DISTINCT output FROM generated_files o WHERE o.generator = g.generator AND o.how = g.how
      AND o.output REGEXP '\.(h|hh|hpp|hxx|inc|inl|def|c|cc|cpp|cxx|cu|cuh|py)$' ORDER BY 1 LIMIT 3)))
FROM scratch.generator g ORDER BY how, outputs DESC, generator LIMIT 30;

SELECT 'text', 'build.schemas', json_object('n', count(*), 'files', json_group_array(path) FILTER (WHERE place <= 5))
FROM (SELECT path, row_number() OVER (ORDER BY lines DESC, path) AS place FROM scratch.code
      WHERE path IN (SELECT generator FROM generated_files WHERE how = 'schema') ORDER BY place)
HAVING count(*) > 0;

SELECT 'text', 'build.checked-in', json_object(
  'files', count(*), 'lines', sum(lines),
  'at', (SELECT path || ':' || coalesce(banner_line, 0) FROM files WHERE role = 'generated' ORDER BY lines DESC, path))
FROM files WHERE role = 'generated' HAVING count(*) > 0;
