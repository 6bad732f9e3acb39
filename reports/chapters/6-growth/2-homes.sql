-- Files of today's product that came from a folder outside their part of the map, by a rename.
-- The old home is named one level below where the two paths part, or at that level if all
-- below it stayed as it was. Moves that ended over four years ago are not told.
CREATE TABLE scratch.move AS
WITH RECURSIVE renamed AS MATERIALIZED (
  SELECT c.path, c.old_path, c.commit_time, h.home FROM scratch.code f CROSS JOIN scratch.home h USING (module)
  CROSS JOIN changes c ON c.path = f.path AND c.kind = 'renamed'
  WHERE is_under(c.path, h.home) AND h.home <> '.' AND NOT is_under(c.old_path, h.home) AND instr(c.old_path, '/')
), cut (path, old_path, commit_time, home, old_home, rest, past) AS (
  SELECT *, '', old_path, 0 FROM renamed
  UNION ALL
  SELECT path, old_path, commit_time, home, old_home || substr(rest, 1, instr(rest, '/')), substr(rest, instr(rest, '/') + 1),
         past + (instr(path, old_home || substr(rest, 1, instr(rest, '/'))) <> 1)
  FROM cut WHERE past < 2 AND instr(rest, '/')
)
SELECT path, commit_time, min(past), rtrim(old_home, '/') AS old_home,
       iif(is_whole, substr(path, 1, length(path) - length(rest) - 1), home) AS home
FROM (SELECT *, past = 1 AND instr(rest, '/') AND substr(path, -length(rest) - 1) = '/' || rest AS is_whole FROM cut)
WHERE is_whole OR past = 2 OR NOT instr(rest, '/') GROUP BY path, old_path, commit_time;

CREATE TABLE scratch.route AS
SELECT old_home, home, count(DISTINCT path) AS files, max(commit_time) AS last, path
FROM scratch.move GROUP BY 1, 2
HAVING files >= max(5, (SELECT count(*) FROM scratch.code) / 400) AND last > (SELECT now FROM scratch.known) - 4 * 365 * 86400
ORDER BY last > (SELECT now FROM scratch.known) - 730 * 86400 DESC, files DESC, 1, 2 LIMIT 8;

-- The migrations that a profile or assay.toml declares.
CREATE TABLE scratch.migration AS
SELECT m.value ->> 'from' AS old, m.value ->> 'to' AS new FROM settings s, json_each(s.value) m
WHERE s.key = 'migration' AND m.value ->> 'to' IN (SELECT family FROM scratch.registered);

SELECT 'heading', 'growth.homes', '{}' WHERE EXISTS (SELECT 1 FROM scratch.route) OR EXISTS (SELECT 1 FROM scratch.migration);
SELECT 'text', 'growth.migration', json_object(
  'old', old, 'new', new,
  'old_names', (SELECT count(DISTINCT name) FROM scratch.registered WHERE kind = 'kernel' AND family = old),
  'new_names', (SELECT count(DISTINCT name) FROM scratch.registered WHERE kind = 'kernel' AND family = new),
  'both', (SELECT count(*) FROM unfinished_migrations WHERE old_family = old),
  'twin', (SELECT json_object('name', name, 'old_at', path || ':' || line, 'new_at', new_path || ':' || new_line)
           FROM unfinished_migrations WHERE old_family = old ORDER BY name))
FROM scratch.migration ORDER BY old, new;

-- Progress is told by when each of today's kernels first had its file in the new family's home: the
-- smallest module that holds four fifths of them.
WITH kernels AS MATERIALIZED (
  SELECT DISTINCT m.new, r.name, r.path, c.module FROM scratch.migration m
  JOIN scratch.registered r ON r.family = m.new AND r.kind = 'kernel' JOIN scratch.code c USING (file_id)
), homes AS MATERIALIZED (
  SELECT new, home, min(held) FROM (
    SELECT new, ancestor AS home, count(*) * 100 + max(steps) AS held FROM kernels k JOIN scratch.within USING (module)
    GROUP BY 1, 2 HAVING count(*) >= 0.8 * (SELECT count(*) FROM kernels WHERE new = k.new))
  GROUP BY 1
), arrived AS (
  SELECT new, home, name, min((SELECT min(commit_time) FROM changes c WHERE c.path = k.path)) AS time
  FROM kernels k JOIN homes USING (new) WHERE is_under(k.path, home) GROUP BY 1, 3
), halves AS (
  SELECT new, home, count(*) AS names,
         min(strftime('%Y', time, 'unixepoch') || iif(strftime('%m', time, 'unixepoch') <= '06', '-06-30', '-12-31'),
             (SELECT date(now, 'unixepoch') FROM scratch.known)) AS half
  FROM arrived WHERE time NOT NULL GROUP BY new, half
)
SELECT 'text', 'growth.progress', json_object('home', home, 'steps', json_group_array(json_object('half', half, 'n', total)))
FROM (SELECT *, sum(names) OVER (PARTITION BY new ORDER BY half) AS total FROM halves ORDER BY new, half) GROUP BY new;

SELECT 'text', 'growth.moves', '{}' FROM scratch.route LIMIT 1;
SELECT 'row', 'growth.move', json_object(
  'old', old_home, 'new', home, 'path', path,
  'left', iif(is_under(home, old_home), NULL, (SELECT count(*) FROM scratch.code WHERE path > old_home || '/' AND path < old_home || '0')),
  'years', (SELECT json_group_array(json_object('year', year, 'n', files)) FROM (
    SELECT strftime('%Y', commit_time, 'unixepoch') AS year, count(DISTINCT path) AS files FROM scratch.move m
    WHERE m.old_home = r.old_home AND m.home = r.home GROUP BY 1 ORDER BY 1)))
FROM scratch.route r ORDER BY files DESC, old_home, home;
