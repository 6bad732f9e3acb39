-- The commits of the last two years, without merges and those of over 100 files.
CREATE TABLE scratch.late_commit AS
SELECT id, commit_time > now - 365 * 86400 AS is_last_year FROM commits, scratch.known
WHERE has_history AND commit_time > now - 730 * 86400 AND files <= 100;

-- A file that is gone counts for the module of its folder, if that is still there.
CREATE TABLE scratch.activity AS
WITH folders AS MATERIALIZED (SELECT parent_folder(path) AS folder, min(module) AS module FROM scratch.code GROUP BY 1),
touched AS MATERIALIZED (
  SELECT DISTINCT l.id, l.is_last_year, coalesce(
    (SELECT module FROM scratch.code WHERE path = c.path),
    iif(EXISTS (SELECT 1 FROM files WHERE path = c.path), NULL, f.module)) AS module
  FROM scratch.late_commit l CROSS JOIN changes c ON c.commit_id = l.id
  LEFT JOIN folders f ON f.folder = parent_folder(c.path)
), commits_of AS (
  SELECT ancestor AS module, count(DISTINCT id) FILTER (WHERE is_last_year) AS last_year,
         count(DISTINCT id) FILTER (WHERE NOT is_last_year) AS year_before
  FROM touched CROSS JOIN scratch.within USING (module) GROUP BY 1
), ages AS (
  SELECT w.ancestor AS module, h.first_time, h.path,
         row_number() OVER (PARTITION BY w.ancestor ORDER BY h.first_time, h.path) AS place,
         count(*) OVER (PARTITION BY w.ancestor) AS files
  FROM file_histories h JOIN scratch.code c USING (file_id) CROSS JOIN scratch.within w ON w.module = c.module
  WHERE h.first_time NOT NULL
)
-- One old file that was moved in does not make a module old, so its age is that of a quarter of its files.
SELECT a.module, a.first_time AS since, a.path AS early_path, coalesce(last_year, 0) AS last_year,
       coalesce(year_before, 0) AS year_before
FROM ages a LEFT JOIN commits_of USING (module) WHERE a.place = (a.files + 3) / 4;
CREATE INDEX scratch.activity_by_module ON activity (module);
