-- id: module-cycle
-- dimension: architecture
-- severity: warning
-- title: Includes that close a cycle between modules
-- unit: includes between modules
-- threshold: max_strays = 2
-- reason: Modules in a cycle can only be built, tested and understood together. These includes run
--   against the main direction among the children of one module; without them those form layers.
--   A parent and its child are no cycle, nor are folders whose libraries link one way. Includes
--   that layer-violation reports are not repeated here.
-- remedy: Move the included declaration down to a module that both use, or the includer up.
WITH closing AS MATERIALIZED (
  SELECT d.*, back.includes AS opposite
  FROM sibling_dependencies d
  LEFT JOIN sibling_dependencies back ON back.source = d.target AND back.target = d.source
  WHERE d.closing_includes > 0
)
SELECT i.path, i.line, i.header AS symbol,
       -- Where both directions are well trodden, the counts do not tell which one was meant.
       iif(json_array_length(d.route) = 2 AND d.includes > :max_strays AND d.opposite < 2 * d.includes,
       'is part of a cycle with no main direction: ' || d.source || ' includes ' || d.target || ' '
         || d.includes || ' times, against ' || d.opposite || ' the other way',
       'closes the cycle ' || d.source || ' → '
         || (SELECT group_concat(value, ' → ') FROM json_each(d.route))
         || CASE WHEN d.includes = 1 THEN ', as the only include'
                 WHEN d.closing_includes = 1 THEN ', as the only such include'
                 ELSE ', as one of ' || d.closing_includes || ' such includes' END
         || ' from ' || d.source || ' to ' || d.target
         || iif(json_array_length(d.route) = 2, ', against ' || d.opposite || ' the other way', '')) AS message,
       file_name(i.header) AS identity, d.source || ' → ' || d.target AS cause,
       -- A few strays against a clear direction can be mended today. A long way round, or two
       -- modules that use each other alike, show no direction that anyone meant, and an include
       -- under an #if is mostly a factory that picks among optional parts. Headers that have no
       -- sources of their own are no part that could be built alone, and neither is a private folder.
       CASE WHEN json_array_length(d.route) > 2 OR d.opposite < 8 * d.includes
              OR d.includes > :max_strays OR d.source REGEXP '(^|/)include(/|$)'
              OR file_name(d.target) IN (
                SELECT name.value FROM settings s, json_each(s.value, '$.private_folders') name WHERE s.key = 'layout')
              OR (SELECT guard NOT NULL FROM includes WHERE include_id = i.include_id) THEN 0.5
            ELSE 1 + min(2.0, 0.1 * d.opposite / d.closing_includes) END AS stake
FROM module_includes i CROSS JOIN closing d USING (sibling_id)
WHERE i.closes_cycle AND i.include_id NOT IN (SELECT include_id FROM layer_violations);

SELECT source AS module, sum(source_includes) AS size FROM module_dependencies GROUP BY source;
