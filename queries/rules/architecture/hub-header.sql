-- id: hub-header
-- dimension: architecture
-- severity: note
-- title: Widely included headers that pull in much of the project
-- unit: headers
-- threshold: min_includers = 25
-- threshold: min_dependents = 100
-- threshold: min_reach = 40
-- threshold: min_includes = 6
-- reason: A header that many files include, and that itself reaches dozens of others, carries every
--   change in those to all its users. Such hubs set the propagation cost and the rebuild time. An
--   umbrella header, which only lists others, is meant for users and is not counted.
-- remedy: Forward-declare what the header only names, and split it by what its users need.
WITH hub AS MATERIALIZED (
  SELECT m.*, s.name,
         -- It is known by the class that it is named after, else by its largest definition.
         max(s.end_line - s.line + iif(s.name LIKE replace(stem(m.path), '_', ''), 1e6, 0))
  FROM file_metrics m CROSS JOIN symbols s USING (file_id)
  WHERE m.fan_in >= :min_includers AND m.reach >= :min_reach AND m.fan_out >= :min_includes
    AND m.dependents >= :min_dependents
    AND s.kind IN ('class', 'struct', 'function') AND s.is_definition
  GROUP BY m.file_id
), heaviest AS (
  -- An include that leads back to the hub reaches all that the hub does, so it tells nothing.
  SELECT h.*, i.line, i.target, t.reach + 1 AS carried,
         row_number() OVER (PARTITION BY h.file_id
                            ORDER BY (t.cycle = h.cycle) IS TRUE, t.reach DESC, i.line) AS place
  FROM includes i CROSS JOIN hub h USING (file_id) CROSS JOIN file_metrics t ON t.file_id = i.target_id
  WHERE i.file_id IN (SELECT file_id FROM hub)
)
SELECT path, line, target AS symbol, name AS identity,
       format('%d source files include %s, and it pulls in %d more, %d of them through this include; '
              || '%d files depend on them all, counting every #if branch',
              fan_in, file_name(path), reach, min(carried, reach), dependents) AS message
FROM heaviest WHERE place = 1;

SELECT module, count(*) AS size FROM files
WHERE role = 'source' AND is_header AND tier NOT NULL GROUP BY module;
