-- id: function-name-style
-- dimension: quality
-- severity: note
-- title: Function names that break their module's convention
-- unit: functions
-- status: hidden
-- threshold: min_functions = 30
-- threshold: min_share = 0.9
-- reason: Where nearly all of a module's functions are named one way, callers guess an odd name
--   wrong. Only a file's internal functions are reported, since nobody else dictates their names
--   and renaming them is free. Names of one word or with an acronym fit several styles, a function
--   under an #if may stand in for a library's, and a file may have a style of its own.
-- remedy: Rename the function to match its neighbours.
CREATE TABLE scratch.styles AS
SELECT file_id, module, kind, count(*) AS names, json_group_array(symbol_id) AS symbol_ids,
       CASE WHEN is_constructor OR is_macro_head OR is_extern OR is_virtual OR is_expanded THEN NULL
            WHEN name GLOB '[A-Z]*' THEN iif(instr(name, '_') OR name = upper(name), NULL, 'PascalCase')
            WHEN name NOT GLOB '[a-z]*' OR name GLOB 'operator*' THEN NULL
            WHEN name = lower(name) THEN iif(instr(name, '_'), 'snake_case', NULL)
            WHEN NOT instr(name, '_') THEN 'camelCase' END AS style
FROM symbols WHERE role = 'source' AND complexity IS NOT NULL GROUP BY file_id, kind, style;

WITH convention AS MATERIALIZED (
  SELECT * FROM (
    SELECT module, kind, style, sum(names) AS followers,
           sum(sum(names)) OVER (PARTITION BY module, kind) AS total
    FROM scratch.styles WHERE style IS NOT NULL GROUP BY module, kind, style)
  WHERE total >= :min_functions AND followers >= :min_share * total
),
odd AS MATERIALIZED (
  SELECT o.*, c.style AS usual, c.followers, c.total
  FROM scratch.styles o CROSS JOIN convention c USING (module, kind)
  CROSS JOIN scratch.styles neighbours USING (file_id, kind)
  WHERE o.style != c.style AND neighbours.style IS NOT NULL
  GROUP BY o.file_id, o.kind, o.style HAVING 3 * o.names <= sum(neighbours.names)
)
SELECT s.path, min(s.line) AS line, s.qualified_name AS symbol,
       printf('%s is %s, while %d of %d %ss in %s are %s', s.name, o.style, o.followers, o.total,
              o.kind, iif(o.module = '.', 'the root folder', o.module), o.usual) AS message
FROM odd o CROSS JOIN json_each(o.symbol_ids) id
CROSS JOIN symbols s ON s.file_id = o.file_id AND s.symbol_id = id.value
WHERE s.is_internal AND s.kind = 'function' AND s.qualified_name NOT GLOB 'std::*'
  AND (o.style = 'snake_case' OR (s.name GLOB '?*[a-z][A-Z]*' AND s.name NOT GLOB '*[A-Z][A-Z]*'))
  AND s.guard IS NULL
GROUP BY s.path, s.qualified_name;

SELECT module, sum(names) AS size FROM scratch.styles GROUP BY module;
