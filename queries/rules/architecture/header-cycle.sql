-- id: header-cycle
-- dimension: architecture
-- severity: warning
-- title: Headers that include each other
-- unit: headers
-- reason: With a cycle, what a header sees depends on which one was included first, so a harmless
--   reordering breaks the build. A header and the file of its own inline definitions are no cycle.
-- remedy: Replace one include with a forward declaration, or move the shared part to a third header.
SELECT c.path, c.line, t.path AS symbol,
       'closes the include cycle ' || file_name(c.path) || ' → '
         || (SELECT group_concat(file_name(value), ' → ') FROM json_each(c.route)) AS message,
       file_name(t.path) AS identity
FROM header_cycles c JOIN files t ON t.file_id = c.target_id
WHERE NOT EXISTS (
  SELECT 1 FROM json_each(json_insert(c.route, '$[#]', t.path)) step
  WHERE step.value REGEXP '\.(inl|ipp|tpp|tcc|inc|c|cc|cpp|cu)$|[-_.](inl|inline)\.\w+$'
     OR json_array_length(c.route) = 2 AND step.value REGEXP '[-_.](impl|defs?)\.\w+$')
  AND NOT (json_array_length(c.route) = 2 AND stem(t.path) = stem(c.path))
  -- An include below the header's own definitions or functions was put there so that the order cannot matter.
  AND NOT EXISTS (SELECT 1 FROM symbols s WHERE s.file_id = c.file_id AND s.end_line < c.line
                    AND (s.is_definition OR s.kind = 'function') AND s.kind NOT IN ('macro', 'namespace'))
  -- A header that picks one of its own platform variants, which includes it back.
  AND NOT (stem(t.path) LIKE stem(c.path) || '%' AND (c.file_id, c.line) IN (
    SELECT file_id, line FROM includes
    WHERE guard NOT NULL AND file_id IN (SELECT file_id FROM header_cycles)));

SELECT module, count(*) AS size FROM files
WHERE role = 'source' AND is_header AND tier NOT NULL GROUP BY module;
