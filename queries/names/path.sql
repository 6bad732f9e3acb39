-- noun: file or folder
-- hint: paths start at the repository's root
SELECT NULL FROM files WHERE is_under(path, rtrim(:name, '/'));

WITH RECURSIVE place(path) AS (
  SELECT path FROM files UNION SELECT parent_folder(path) FROM place WHERE instr(path, '/'))
SELECT path FROM place;
