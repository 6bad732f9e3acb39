SELECT d.source, d.target, d.includes, d.source_includes, d.files, d.in_cycle, d.closes_cycle, d.route,
       coalesce(v.violations, 0) AS violations
FROM module_dependencies d LEFT JOIN (
  SELECT dependency_id, count(*) AS violations FROM module_includes
  WHERE include_id IN (SELECT include_id FROM layer_violations) GROUP BY dependency_id) v USING (dependency_id)
ORDER BY d.includes DESC, d.source, d.target;
