CREATE TABLE scratch.backend AS
WITH kernels AS MATERIALIZED (
  SELECT *, parent_folder(path) AS folder, count(*) OVER (PARTITION BY device, parent_folder(path)) AS neighbours
  FROM scratch.registered WHERE kind = 'kernel' AND device <> '*'
)
SELECT device, count(DISTINCT name) AS names,
       (SELECT json_object('folder', folder, 'macro', coalesce(via, macro), 'name', name, 'at', path || ':' || line)
        FROM kernels e WHERE e.device = k.device ORDER BY neighbours DESC, path, line) AS usual
FROM kernels k GROUP BY 1 HAVING names >= 3;

SELECT 'heading', 'extending.backends', '{}' WHERE (SELECT count(*) FROM scratch.backend) > 1;
SELECT 'text', 'extending.backends-legend', '{}' WHERE (SELECT count(*) FROM scratch.backend) > 1;
SELECT 'row', 'extending.backend', json_set(usual, '$.device', device, '$.names', names)
FROM scratch.backend WHERE (SELECT count(*) FROM scratch.backend) > 1 ORDER BY names DESC, device LIMIT 12;

-- The backend whose folder is youngest shows what a new one touches.
CREATE TABLE scratch.first_kernel AS
WITH folders AS (
  SELECT device, usual ->> 'folder' AS folder FROM scratch.backend
  WHERE (SELECT count(*) FROM scratch.backend) > 1 GROUP BY 2 HAVING count(*) = 1
), firsts AS (
  SELECT f.*, c.commit_id, min(c.commit_time) AS time
  FROM folders f CROSS JOIN changes c ON c.path > f.folder || '/' AND c.path < f.folder || '0'
  WHERE instr(lower(f.folder), lower(f.device)) GROUP BY f.device
)
SELECT f.*, k.subject, k.files FROM firsts f JOIN commits k ON k.id = f.commit_id
WHERE k.files NOT NULL ORDER BY f.time DESC, f.device LIMIT 1;

SELECT 'text', 'extending.first-kernel', json_object(
  'device', device, 'folder', folder, 'commit', commit_id, 'date', date(time, 'unixepoch'), 'subject', subject, 'files', files,
  'folders', (SELECT json_group_array(json_object('name', name, 'n', files)) FROM (
    SELECT coalesce(nullif(parent_folder(path), ''), '.') AS name, count(*) AS files FROM changes c
    WHERE c.commit_id = f.commit_id GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 6)))
FROM scratch.first_kernel f;
