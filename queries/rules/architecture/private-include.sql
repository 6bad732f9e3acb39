-- id: private-include
-- dimension: architecture
-- severity: warning
-- title: Includes of another module's private folder
-- unit: includes of private headers
-- threshold: max_outside_share = 0.2
-- reason: A folder named internal, detail or impl is free to change. Another module that includes
--   from it is broken by such a change. A folder that much of the project includes is taken to be
--   private to the project and not to its module.
-- remedy: Use the module's public headers, or move the declaration into one.
WITH uses AS MATERIALIZED (
  SELECT i.path, i.line, i.target AS header, p.folder, p.module, f.module <> p.module AS is_outside
  FROM private_headers p JOIN includes i ON i.target_id = p.file_id JOIN files f ON f.file_id = i.file_id
  WHERE f.role = 'source' AND (i.resolution = 'exact' OR instr(i.spelling, '/'))
),
kept AS (SELECT folder FROM uses GROUP BY folder HAVING avg(is_outside) <= :max_outside_share)
SELECT path, line, header AS symbol, folder || ' is private to ' || module AS message,
       file_name(header) AS identity, folder AS cause
FROM uses WHERE is_outside AND folder IN kept;

SELECT f.module, count(*) AS size
FROM includes i JOIN files f USING (file_id)
WHERE f.role = 'source' AND i.target_id IN (SELECT file_id FROM private_headers) GROUP BY f.module;
