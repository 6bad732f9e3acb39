-- id: untested-device
-- dimension: tests
-- severity: warning
-- title: Kernels tested on fewer devices than they are registered for
-- unit: kernels with tests of their own
-- needs: whole-tree
-- reason: Each device has its own implementation, and a test on one says nothing of another. Fused
--   kernels share the least code between devices, so they count twice.
-- remedy: Run the existing test on the missing device, or lift the condition that confines it.
SELECT r.path, r.line, a.name AS symbol,
       'registered for ' || (SELECT group_concat(value, ' and ') FROM json_each(a.missing_devices))
         || ', but its tests, such as ' || a.test_path || ', run only with '
         || (SELECT group_concat(value, ' or ') FROM json_each(a.devices)) AS message,
       1 + (a.name REGEXP '(?i)fus(ed|ion)') AS amount, min(r.registration_id) AS first_registration
FROM registration_anchors a
CROSS JOIN registrations r ON r.name = a.name AND r.kind = a.kind
WHERE a.kind = 'kernel' AND a.strength = 3 AND a.tests > 0 AND NOT a.is_gradient
  AND a.missing_devices IS NOT NULL
  AND lower(r.device) = lower(json_extract(a.missing_devices, '$[0]'))
  AND (SELECT role FROM files WHERE file_id = r.file_id) = 'source'
GROUP BY a.name;

SELECT f.module, sum(1 + (a.name REGEXP '(?i)fus(ed|ion)')) AS size
FROM registration_anchors a CROSS JOIN files f USING (file_id)
WHERE f.role = 'source' AND a.kind = 'kernel' AND a.strength = 3 AND a.tests > 0
  AND NOT a.is_gradient AND a.devices IS NOT NULL
GROUP BY f.module;
