-- id: one-way-module
-- dimension: architecture
-- severity: strength
-- title: Modules that others build on, with no cycle
-- unit: includes between modules
-- threshold: min_users = 2
-- reason: A module that several others include, and that lies on no cycle, can be built, tested and
--   replaced alone.
-- remedy: Keep it so: declare its place under `layers` in assay.toml.
WITH bases AS MATERIALIZED (
  SELECT m.module, count(*) AS users, sum(d.source_includes) AS includes
  FROM modules m JOIN module_dependencies d ON d.target = m.module
  WHERE m.cycle IS NULL AND d.source_includes > 0
    AND NOT EXISTS (SELECT 1 FROM module_dependencies down
                    WHERE down.source = m.module AND (is_under(down.target, m.module) OR m.module = '.'))
  GROUP BY m.module HAVING users >= :min_users ORDER BY includes DESC, m.module LIMIT 3
),
hubs AS MATERIALIZED (
  SELECT f.file_id, b.*, max(m.fan_in)
  FROM bases b JOIN files f USING (module) JOIN file_metrics m USING (file_id)
  WHERE f.is_header GROUP BY b.module
)
SELECT s.path, s.line, s.qualified_name AS symbol,
       h.module || ' is included ' || h.includes || ' times by ' || h.users
         || ' modules and depends on none of them' AS message,
       h.module AS identity, h.includes AS amount,
       max(s.end_line - s.line + iif(s.kind = 'namespace', -1e6, 0)) AS extent
FROM hubs h JOIN symbols s USING (file_id) GROUP BY h.module;

SELECT m.module, sum(d.source_includes) AS size
FROM modules m JOIN module_dependencies d ON d.target = m.module GROUP BY m.module;
