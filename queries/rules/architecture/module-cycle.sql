-- id: module-cycle
-- dimension: architecture
-- severity: warning
-- title: Includes that close a cycle between modules
-- unit: includes between modules
-- reason: Modules in a cycle can only be built, tested and understood together. These includes run
--   against the main direction of their cycle; without them the modules form layers. Those that
--   layer-violation reports are not repeated here.
-- remedy: Move the included declaration down to a module that both use, or the includer up.
SELECT i.path, i.line, i.header AS symbol,
       'closes the cycle ' || d.source || ' → '
         || (SELECT group_concat(value, ' → ') FROM json_each(d.route))
         || iif(d.source_includes = 1, ', as the only include', ', as one of ' || d.source_includes || ' includes')
         || ' from ' || d.source || ' to ' || d.target AS message,
       file_name(i.header) AS identity, d.source || ' → ' || d.target AS cause
FROM module_dependencies d JOIN module_includes i USING (dependency_id)
WHERE d.closes_cycle AND i.is_structural
  AND i.include_id NOT IN (SELECT include_id FROM layer_violations);

SELECT source AS module, sum(source_includes) AS size FROM module_dependencies GROUP BY source;
