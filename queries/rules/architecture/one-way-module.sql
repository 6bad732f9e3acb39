-- id: one-way-module
-- dimension: architecture
-- severity: strength
-- title: Modules that others build on, with no cycle
-- unit: includes between modules
-- threshold: min_users = 2
-- reason: A module that several others include, and that lies on no cycle, can be built, tested and
--   replaced alone.
-- remedy: Keep it so: declare its place under `layers` in assay.toml.
WITH uses AS MATERIALIZED (
  SELECT d.source, d.target, count(*) AS includes
  FROM module_includes i CROSS JOIN files f USING (file_id) JOIN sibling_dependencies d USING (sibling_id)
  WHERE f.purpose = 'core' GROUP BY d.sibling_id
),
bases AS MATERIALIZED (
  SELECT m.module, count(*) AS users, sum(u.includes) AS includes
  FROM modules m JOIN uses u ON u.target = m.module
  -- The project as a whole is no module to praise.
  WHERE m.total_source_lines <= max(1000, (SELECT sum(source_lines) / 2 FROM modules))
    AND m.cycle IS NULL AND m.module NOT IN (
    SELECT d.source FROM sibling_dependencies d JOIN uses back ON back.source = d.target AND back.target = d.source)
    -- One that needs the files of a module above it cannot stand alone.
    AND m.module NOT IN (
      SELECT a.ancestor FROM module_dependencies d JOIN module_ancestors a ON a.module = d.source
      JOIN module_ancestors up ON up.module = a.ancestor AND up.ancestor = d.target
      WHERE d.source_includes > 0 AND up.ancestor <> up.module)
  GROUP BY m.module HAVING users >= :min_users ORDER BY includes DESC, m.module LIMIT 3
),
hubs AS MATERIALIZED (
  SELECT f.file_id, b.*, max(m.fan_in)
  FROM bases b JOIN module_ancestors a ON a.ancestor = b.module JOIN files f ON f.module = a.module
  JOIN file_metrics m USING (file_id)
  WHERE f.is_header AND f.purpose = 'core' GROUP BY b.module
)
SELECT s.path, s.line, s.qualified_name AS symbol,
       h.module || ' is included ' || h.includes || ' times by ' || h.users
         || ' modules beside it and depends on none of them' AS message,
       h.module AS identity, h.includes AS amount,
       max(s.end_line - s.line + iif(s.kind = 'namespace', -1e6, 0)) AS extent
FROM hubs h JOIN symbols s USING (file_id) GROUP BY h.module;

SELECT target AS module, sum(source_includes) AS size FROM module_dependencies GROUP BY target;
