-- id: private-include
-- dimension: architecture
-- severity: warning
-- title: Includes of another module's private folder
-- unit: includes of private headers
-- threshold: max_outside_share = 0.2
-- reason: A folder named internal, detail or impl is free to change. Another module that includes
--   from it is broken by such a change. A folder that much of the project includes is taken to be
--   private to the project and not to its module. A module's parents and children may include it.
-- remedy: Use the module's public headers, or move the declaration into one.
CREATE TABLE scratch.folders AS SELECT DISTINCT folder FROM private_headers;

CREATE TABLE scratch.uses AS
SELECT i.path, i.line, i.target AS header, p.folder, p.module AS owner, f.module,
       (f.module, p.module) NOT IN (SELECT module, ancestor FROM module_ancestors UNION
                                    SELECT ancestor, module FROM module_ancestors)
         -- Public headers with no sources of their own are one library with the code beside include/.
         AND NOT (instr('/' || p.module, '/include/')
                  AND is_under(i.path, substr(p.module, 1, max(0, instr('/' || p.module, '/include/') - 2))))
         -- Libraries that each fill the same folder of the include path share it.
         AND NOT (instr(parent_folder(i.spelling), '/') AND EXISTS (
           SELECT 1 FROM scratch.folders o
           WHERE o.folder <> p.folder AND substr(o.folder, -1 - length(parent_folder(i.spelling))) = '/' || parent_folder(i.spelling)
             AND is_under(i.path, substr(o.folder, 1, length(o.folder) - length(parent_folder(i.spelling)) - 1))))
         AS is_outside,
       i.resolution = 'exact' OR instr(i.spelling, '/') AS is_certain
FROM includes i CROSS JOIN private_headers p ON p.file_id = i.target_id
CROSS JOIN files f ON f.file_id = i.file_id
WHERE f.role = 'source' AND f.purpose = 'core' AND i.target_id IN (SELECT file_id FROM private_headers);

SELECT path, line, header AS symbol, folder || ' is private to ' || owner AS message,
       file_name(header) AS identity, folder AS cause
FROM scratch.uses
WHERE is_certain AND is_outside
  -- The definitions of a public header's templates are there to be included.
  AND NOT (file_name(folder) = 'impl' AND parent_folder(folder) || '/' || stem(header) IN (
    SELECT parent_folder(path) || '/' || stem(path) FROM files WHERE is_header))
  -- Where many such folders are shared, the name means private to the project.
  AND (SELECT total(is_shared) < 3 OR avg(is_shared) < 0.5 FROM (
    SELECT max(is_outside) AS is_shared FROM scratch.uses WHERE is_certain GROUP BY folder))
  AND folder IN (
  SELECT folder FROM scratch.uses WHERE is_certain
  GROUP BY folder HAVING avg(is_outside) <= :max_outside_share);

SELECT module, count(*) AS size FROM scratch.uses GROUP BY module;
