-- id: unused-header
-- dimension: quality
-- severity: note
-- title: Headers that nothing includes
-- unit: headers
-- needs: whole-tree
-- reason: A private header that no file includes is never compiled, so it misleads readers and
--   breaks unnoticed.
-- remedy: Delete it. If it is meant for users, move it to a public folder and include it from a
--   test.
SELECT path, line, symbol,
       'no file includes this header, and no build file, script or document names it' AS message
FROM unused_code WHERE kind = 'header'
  -- What the build installs has its users elsewhere.
  AND file_id NOT IN (SELECT file_id FROM public_headers);

SELECT module, count(*) AS size FROM files WHERE role = 'source' AND is_header GROUP BY module;
