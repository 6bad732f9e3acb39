-- id: kernel-in-two-homes
-- dimension: architecture
-- severity: warning
-- title: Kernels in both an old and a new home
-- unit: kernel names in the new home
-- reason: A fix has to be made in two places, and a reader cannot tell which of them runs.
--   `migration` in the configuration names the homes. A name that is listed as deprecated is
--   another operator with the same spelling, and does not count.
-- remedy: Move the remaining kernels to the new home, and delete the old registration.
SELECT path, line, name AS symbol,
       'has a ' || old_family || ' kernel for ' || backend || ', and is in ' || new_family
         || ' too, at ' || new_path || ':' || new_line AS message
FROM unfinished_migrations;

SELECT module, count(*) AS size FROM (
  SELECT min(f.module) AS module FROM registrations r JOIN files f USING (file_id)
  WHERE r.kind = 'kernel' AND f.role = 'source' AND r.family IN (
    SELECT m.value ->> 'to' FROM settings s, json_each(s.value) m WHERE s.key = 'migration')
  GROUP BY r.name)
GROUP BY module;
