-- id: function-name-style
-- dimension: quality
-- severity: note
-- title: Function names that break their module's convention
-- unit: functions
-- threshold: min_functions = 30
-- threshold: min_share = 0.9
-- reason: Where nearly all of a module's functions are named one way, callers guess an odd name
--   wrong. Free functions and methods each have their own convention. Not reported are names that
--   others dictate (virtual, `extern "C"`, specialised for the standard library), accessors and
--   other short snake_case functions, single words, and files that have a style of their own.
-- remedy: Rename the function to match its neighbours.
WITH functions AS MATERIALIZED (
  SELECT file_id, symbol_id, module, kind,
         CASE WHEN name GLOB '[A-Z]*' THEN iif(instr(name, '_') OR name = upper(name), NULL, 'PascalCase')
              WHEN name NOT GLOB '[a-z]*' THEN NULL
              WHEN name = lower(name) THEN iif(instr(name, '_'), 'snake_case', NULL)
              WHEN NOT instr(name, '_') THEN 'camelCase' END AS style
  FROM symbols
  WHERE role = 'source' AND complexity IS NOT NULL
    AND NOT (is_constructor OR is_macro_head OR is_extern OR is_virtual OR is_expanded)
    AND name NOT GLOB 'operator*'
),
by_file AS MATERIALIZED (
  SELECT module, kind, file_id, style, count(*) AS names,
         sum(count(*)) OVER (PARTITION BY file_id, kind) AS in_file
  FROM functions WHERE style IS NOT NULL GROUP BY file_id, kind, style
),
convention AS MATERIALIZED (
  SELECT * FROM (
    SELECT module, kind, style, sum(names) AS followers,
           sum(sum(names)) OVER (PARTITION BY module, kind) AS total
    FROM by_file GROUP BY module, kind, style)
  WHERE total >= :min_functions AND followers >= :min_share * total
),
odd AS MATERIALIZED (
  SELECT s.path, s.line, s.name, s.qualified_name, f.style, c.style AS usual, c.followers, c.total,
         c.module, c.kind
  FROM convention c
  JOIN by_file b ON b.module = c.module AND b.kind = c.kind AND b.style != c.style
  JOIN functions f ON f.file_id = b.file_id AND f.kind = b.kind AND f.style = b.style
  CROSS JOIN symbols s ON s.file_id = f.file_id AND s.symbol_id = f.symbol_id
  WHERE 3 * b.names <= b.in_file AND s.name NOT GLOB '*[:(]*' AND s.qualified_name NOT GLOB 'std::*'
    AND (f.style != 'snake_case' OR (s.statements > 5 AND s.name NOT REGEXP
      '^(set|get|has|is|mutable|add|clear|release|to|from|try|make|push|pop|emplace|hash)_|_(cast|bound|range|if)$'))
)
SELECT path, min(line) AS line, qualified_name AS symbol,
       printf('%s is %s, while %d of %d %ss in %s are %s', name, style, followers, total, kind,
              iif(module = '.', 'the root folder', module), usual) AS message
FROM odd
WHERE name NOT IN (SELECT name FROM symbols WHERE is_virtual OR is_extern)
GROUP BY path, qualified_name;

SELECT module, count(*) AS size
FROM symbols WHERE role = 'source' AND complexity IS NOT NULL GROUP BY module;
