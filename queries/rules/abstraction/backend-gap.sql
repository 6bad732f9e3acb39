-- id: backend-gap
-- dimension: abstraction
-- severity: note
-- title: Kernels missing on a device
-- unit: kernels
-- needs: whole-tree
-- threshold: min_coverage = 0.25
-- reason: A model that uses such a kernel fails on that device, or copies its tensors to another and
--   back. `parity` in the configuration says which devices should match. Backend aliases and
--   kernels for every backend count, and a device with few kernels of its own is not compared.
-- remedy: Register the kernel for the device too, or suppress the finding with the reason why it
--   only runs on the host.
WITH parity AS (
  SELECT p.value ->> 'family' AS family, p.value ->> 'has' AS has, p.value ->> 'wants' AS wants
  FROM settings s, json_each(s.value) p WHERE s.key = 'parity'
), kernels AS MATERIALIZED (
  SELECT r.* FROM registrations r JOIN files f USING (file_id)
  WHERE r.kind = 'kernel' AND r.guard IS NOT '0' AND f.role = 'source'
), expected AS MATERIALIZED (
  SELECT k.name, k.path, k.line, k.file_id, k.implementation, p.has, p.wants, min(k.registration_id),
         EXISTS (SELECT 1 FROM registrations o
                 WHERE o.name = k.name AND o.kind = 'kernel' AND o.guard IS NOT '0'
                   AND o.device IN (p.wants, '*')) AS is_met
  FROM parity p JOIN kernels k ON k.device = p.has AND k.family IS coalesce(p.family, k.family)
  GROUP BY k.name, p.has, p.wants
)
SELECT path, line, name AS symbol, 'has a ' || has || ' kernel but none for ' || wants AS message,
       name || ' ' || wants AS identity
FROM expected e
WHERE NOT is_met
  -- A kernel with an empty body only holds a place, and would do nothing on the other device too.
  AND 0 IS NOT (
    SELECT max(s.statements) FROM symbols s
    WHERE s.file_id = e.file_id AND s.complexity IS NOT NULL
      AND s.name = file_name(replace(e.implementation, '::', '/')))
  AND wants IN (SELECT wants FROM expected GROUP BY wants HAVING avg(is_met) >= :min_coverage);

WITH parity AS (
  SELECT p.value ->> 'family' AS family, p.value ->> 'has' AS has, p.value ->> 'wants' AS wants
  FROM settings s, json_each(s.value) p WHERE s.key = 'parity'
)
SELECT f.module, count(DISTINCT r.name || ' ' || p.wants) AS size
FROM registrations r JOIN files f USING (file_id)
JOIN parity p ON r.device = p.has AND r.family IS coalesce(p.family, r.family)
WHERE r.kind = 'kernel' AND r.guard IS NOT '0' AND f.role = 'source'
  AND p.wants IN (SELECT device FROM registrations)
GROUP BY f.module;
