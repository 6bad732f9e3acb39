-- id: kernel-file-name
-- dimension: quality
-- severity: note
-- title: Kernel files named against their folder's convention
-- unit: files that register kernels or operators
-- status: advisory
-- threshold: min_files = 10
-- threshold: min_share = 0.9
-- reason: People and build scripts find kernels by a word that nearly all such files of the folder
--   end with, and miss a file that lacks it.
-- remedy: Rename the file as its neighbours are named.
CREATE TABLE scratch.homes AS
SELECT r.path, min(r.line) AS line, r.name, f.module, parent_folder(r.path) AS folder,
       stem(r.path) AS stem
FROM registrations r JOIN files f USING (file_id)
WHERE f.role = 'source' AND r.kind IN ('kernel', 'operator') AND NOT f.is_header
  AND r.guard IS NOT '0' AND (r.origin = 'profile' OR r.macro LIKE '%regist%')
GROUP BY r.file_id;

WITH endings AS (
  SELECT folder, '_' || substr(stem, length(rtrim(stem, replace(stem, '_', ''))) + 1) AS ending,
         count(*) AS files, sum(count(*)) OVER (PARTITION BY folder) AS total
  FROM scratch.homes GROUP BY 1, 2
)
SELECT h.path, h.line, h.name AS symbol,
       'is registered in ' || file_name(h.path) || ', while ' || e.files || ' of the ' || e.total
         || ' such files beside it are named *' || e.ending AS message
FROM endings e JOIN scratch.homes h USING (folder)
WHERE e.total >= :min_files AND e.files >= :min_share * e.total
  AND NOT instr('_' || h.stem, e.ending);

SELECT module, count(*) AS size FROM scratch.homes GROUP BY module;
