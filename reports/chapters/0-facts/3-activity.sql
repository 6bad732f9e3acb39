-- The commits of the last two years, without merges and those of over 100 files.
CREATE TABLE scratch.late_commit AS
SELECT id, commit_time > now - 365 * 86400 AS is_last_year FROM commits, scratch.known
WHERE has_history AND commit_time > now - 730 * 86400 AND files <= 100;

-- A file that is gone counts for the module that it moved to, or else for that of its folder.
CREATE TABLE scratch.activity AS
WITH folders AS MATERIALIZED (SELECT parent_folder(path) AS folder, min(module) AS module FROM scratch.code GROUP BY 1),
touched AS MATERIALIZED (
  SELECT DISTINCT l.id, l.is_last_year, coalesce(
    (SELECT module FROM scratch.code WHERE path = c.path),
    (SELECT min(n.module) FROM changes r CROSS JOIN scratch.code n ON n.path = r.path WHERE r.old_path = c.path),
    iif(EXISTS (SELECT 1 FROM files WHERE path = c.path), NULL, f.module)) AS module
  FROM scratch.late_commit l CROSS JOIN changes c ON c.commit_id = l.id
  LEFT JOIN folders f ON f.folder = parent_folder(c.path)
), commits_of AS (
  SELECT ancestor AS module, count(DISTINCT id) FILTER (WHERE is_last_year) AS last_year,
         count(DISTINCT id) FILTER (WHERE NOT is_last_year) AS year_before
  FROM touched CROSS JOIN scratch.within USING (module) GROUP BY 1
), ages AS (
  SELECT w.ancestor AS module, h.first_time,
         row_number() OVER (PARTITION BY w.ancestor ORDER BY h.first_time, h.path) AS place,
         count(*) OVER (PARTITION BY w.ancestor) AS files
  FROM file_histories h JOIN scratch.code c USING (file_id) CROSS JOIN scratch.within w ON w.module = c.module
  WHERE h.first_time NOT NULL
)
-- One old file that was moved in does not make a module old, so it dates from a quarter of its files.
SELECT module, min(first_time) AS first, max(iif(place = (files + 3) / 4, first_time, NULL)) AS since,
       max(iif(place = (files + 1) / 2, first_time, NULL)) AS median,
       coalesce(last_year, 0) AS last_year, coalesce(year_before, 0) AS year_before
FROM ages LEFT JOIN commits_of USING (module) GROUP BY 1;
CREATE INDEX scratch.activity_by_module ON activity (module);
