-- id: type-name-style
-- dimension: quality
-- severity: note
-- title: Type names that break the repository's convention
-- unit: types
-- status: hidden
-- threshold: min_types = 30
-- threshold: min_share = 0.9
-- threshold: min_lines = 10
-- reason: Where nearly all types are named one way, an odd name reads as a variable or a function.
--   The convention is the repository's own. Lower-case names that follow the standard library or C
--   are not reported: templates, nested types, single words, `_t` names, and files written that way.
--   Nor are small types such as tags and traits, nor those under an #if, which may be stand-ins.
-- remedy: Rename the type, and keep an alias for a while if it is public.
CREATE TABLE scratch.types AS
SELECT file_id, module, path, line, name, qualified_name, is_template, access, guard, code_lines,
       CASE WHEN name GLOB '_*' OR name NOT GLOB '*[a-z]*' THEN NULL
            WHEN name NOT GLOB '*[A-Z]*' THEN 'snake_case'
            WHEN name GLOB '*[^A-Za-z0-9]*' THEN NULL
            WHEN name GLOB '[A-Z]*' THEN 'PascalCase'
            ELSE 'camelCase' END AS style
FROM symbols
WHERE role = 'source' AND kind IN ('class', 'struct', 'union', 'enum') AND is_definition;

WITH convention AS MATERIALIZED (
  SELECT style, count(*) AS followers, (SELECT count(style) FROM scratch.types) AS total
  FROM scratch.types WHERE style IS NOT NULL GROUP BY style
  HAVING total >= :min_types AND followers >= :min_share * total
),
by_file AS MATERIALIZED (
  SELECT file_id, sum(t.style = c.style) AS followers, sum(t.style != c.style) AS others
  FROM scratch.types t, convention c GROUP BY file_id HAVING others > 0
)
SELECT t.path, t.line, t.qualified_name AS symbol,
       printf('%s is %s, while %d of the repository''s %d types are %s',
              t.name, t.style, c.followers, c.total, c.style) AS message
FROM convention c JOIN scratch.types t ON t.style != c.style JOIN by_file f USING (file_id)
WHERE t.qualified_name NOT GLOB 'std::*' AND NOT t.is_template
  AND t.guard IS NULL AND t.code_lines >= :min_lines
  AND iif(t.style = 'camelCase', f.followers >= f.others OR f.others = 1, f.followers > f.others)
  AND (t.style != 'snake_case' OR (
    f.others <= 2 AND t.access IS NULL AND t.name GLOB '*[a-z]_[a-z]*' AND t.name NOT GLOB '*_t'));

SELECT module, count(*) AS size FROM scratch.types GROUP BY module;
