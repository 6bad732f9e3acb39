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
SELECT m.path, s.line, s.qualified_name AS symbol,
       m.fan_in || ' source files include this header, and it pulls in ' || m.reach
         || ' more; a change to any of them rebuilds at least ' || m.dependents || ' files' AS message,
       s.name AS identity,
       -- The header is cited by the class that it is named after, else by its largest definition.
       max(s.end_line - s.line + iif(s.name LIKE replace(stem(m.path), '_', ''), 1e6, 0)) AS rank
FROM file_metrics m JOIN symbols s USING (file_id)
WHERE m.fan_in >= :min_includers AND m.reach >= :min_reach AND m.fan_out >= :min_includes
  AND m.dependents >= :min_dependents
  AND s.kind IN ('class', 'struct', 'function') AND s.is_definition
GROUP BY m.file_id;

SELECT module, count(*) AS size FROM files
WHERE role = 'source' AND is_header AND tier NOT NULL GROUP BY module;
