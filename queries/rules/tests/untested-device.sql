-- id: untested-device
-- dimension: tests
-- severity: warning
-- title: Kernels tested on fewer devices than they are registered for
-- unit: kernels with tests of their own
-- needs: whole-tree
-- reason: Each device has its own implementation, and a test on one says nothing of another. Fused
--   kernels share the least code between devices, so they count twice, and a test of the bare kernel
--   does not make up for an operator test that leaves a device out. Kernels of one statement,
--   and the copies that a runtime inserts by itself, are not judged.
-- remedy: Run the existing test on the missing device, or lift the condition that confines it.
CREATE TABLE scratch.judged AS
SELECT *, name REGEXP '(?i)fus(ed|ion)' AS is_fused,
       coalesce(missing_devices, own_missing_devices) AS missing
FROM registration_anchors
WHERE kind = 'kernel' AND strength = 3 AND tests > 0 AND NOT is_gradient
  AND NOT name REGEXP '(?i)memcpy|(io|device)_?copy|^(feed|fetch)$';

SELECT r.path, r.line, a.name AS symbol,
       'registered for ' || (SELECT group_concat(value, ' and ') FROM json_each(a.missing))
         || iif(a.missing_devices IS NULL,
                ', but its operator test, ' || a.test_path || ':' || a.test_line || ', checks it only where another device is present',
                ', but none of its tests, such as ' || a.test_path || ', runs there') AS message,
       1 + a.is_fused AS amount, min(r.registration_id) AS first_registration
FROM scratch.judged a CROSS JOIN registrations r ON r.name = a.name AND r.kind = a.kind
WHERE (a.missing_devices IS NOT NULL OR (a.is_fused AND a.own_missing_devices IS NOT NULL))
  AND lower(r.device) = lower(json_extract(a.missing, '$[0]'))
  AND (SELECT role FROM files WHERE file_id = r.file_id) = 'source'
  AND NOT EXISTS (SELECT 1 FROM stub_kernels k WHERE k.registration_id = r.registration_id)
GROUP BY a.name;

SELECT f.module, sum(1 + a.is_fused) AS size FROM scratch.judged a CROSS JOIN files f USING (file_id)
WHERE f.role = 'source' AND a.devices IS NOT NULL GROUP BY f.module;
