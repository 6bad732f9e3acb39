-- A module's parts are its first subfolders; its own files have no folder.
WITH inner_path AS (
  SELECT module, lines, iif(module = '.', '', module || '/') AS start,
         iif(module = '.', path, substr(path, length(module) + 2)) AS rest
  FROM files)
SELECT module, iif(instr(rest, '/'), start || substr(rest, 1, instr(rest, '/') - 1), NULL) AS folder,
       count(*) AS files, sum(lines) AS lines
FROM inner_path GROUP BY 1, 2 ORDER BY module, lines DESC, folder;
