-- title: Kernels that one device has and another lacks, or why that cannot be told
-- parameter: has: backend = CPU -- The device, or the class of devices, that has the kernel
-- parameter: lacks = GPU -- The device or class that lacks it
-- parameter: family: family = % -- The registry to look in, where a framework has several
WITH known AS MATERIALIZED (SELECT * FROM backends),
sides AS MATERIALIZED (
  SELECT side, asked, b.* FROM (SELECT 'has' AS side, :has AS asked UNION ALL SELECT 'lacks', :lacks)
  JOIN known b ON upper(asked) IN (upper(b.device), 'K' || upper(b.device))
    OR (upper(asked) = upper(b.class) AND upper(b.device) NOT IN (upper(:has), upper(:lacks)))
), kernels AS MATERIALIZED (
  SELECT name, kind, family, device, origin, path, line, registration_id,
         device IN (SELECT device FROM sides WHERE side = 'has') AS is_had,
         device IN (SELECT device FROM sides WHERE side = 'lacks') AS is_wanted
  FROM registrations
  WHERE kind IN ('kernel', 'fallback', 'stub') AND is_own AND guard IS NOT '0'
    AND coalesce(family, '') LIKE :family
), doubts AS MATERIALIZED (
  SELECT device || ' is unread: ' || unread AS note FROM sides s
  WHERE NOT is_whole
    -- One device that was read is enough to show that its class has a kernel.
    AND (side = 'lacks' OR NOT EXISTS (SELECT 1 FROM sides WHERE side = 'has' AND is_whole))
  UNION ALL
  SELECT :has || ' is unread: no kernel of it was found'
  WHERE NOT EXISTS (SELECT 1 FROM sides WHERE side = 'has')
  UNION ALL
  -- A profile knows how every device registers, so there a device with no kernels has none.
  SELECT :lacks || ' is unread: no kernel of it was found'
  WHERE NOT EXISTS (SELECT 1 FROM sides WHERE side = 'lacks')
    AND NOT EXISTS (SELECT 1 FROM sides WHERE NOT is_guessed)
  UNION ALL
  SELECT :has || ' and ' || :lacks || ' name their operators differently, so they cannot be compared'
  FROM (SELECT max(guessed) AS guessed, min(sum(had), sum(wanted)) AS fewer, sum(had AND wanted) AS shared
        FROM (SELECT max(is_had) AS had, max(is_wanted) AS wanted, max(origin = 'discovered') AS guessed
              FROM kernels GROUP BY name))
  WHERE guessed AND fewer >= 10 AND 4 * shared < fewer
)
SELECT name, family, path, line,
       (SELECT min(kind) FROM kernels o WHERE o.name = k.name AND o.is_wanted) AS instead,
       iif(origin = 'discovered', 'from a guessed table', NULL) AS note
FROM kernels k
WHERE registration_id IN (
    SELECT min(registration_id) FROM kernels WHERE is_had AND kind = 'kernel' GROUP BY name)
  -- A kernel whose device is not known may be the missing one.
  AND name NOT IN (
    SELECT name FROM kernels WHERE kind = 'kernel' AND (is_wanted OR coalesce(device, '*') = '*'))
  AND NOT EXISTS (SELECT 1 FROM doubts)
UNION ALL
SELECT NULL, NULL, NULL, NULL, NULL, note FROM doubts
ORDER BY name;
