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
--   Nor is one that was not read whole: the view `backends` says which, and why.
-- remedy: Register the kernel for the device too, or suppress the finding with the reason why it
--   only runs on the host.
CREATE TABLE scratch.expected AS
WITH whole AS MATERIALIZED (SELECT device FROM backends WHERE is_whole),
parity AS MATERIALIZED (
  SELECT p.value ->> 'family' AS family, p.value ->> 'has' AS has, p.value ->> 'wants' AS wants
  FROM settings s, json_each(s.value) p
  WHERE s.key = 'parity' AND p.value ->> 'wants' IN whole AND p.value ->> 'has' IN whole)
SELECT k.name, k.path, k.line, k.file_id, k.implementation, k.origin, f.module, p.has, p.wants,
       min(k.registration_id),
       EXISTS (SELECT 1 FROM registrations o
               WHERE o.name = k.name AND o.kind = 'kernel' AND o.guard IS NOT '0'
                 AND o.is_own AND coalesce(o.device, '*') IN (p.wants, '*')) AS is_met
FROM parity p CROSS JOIN registrations k CROSS JOIN files f USING (file_id)
WHERE k.device = p.has AND k.family IS coalesce(p.family, k.family)
  AND k.kind = 'kernel' AND k.guard IS NOT '0' AND k.is_own AND f.role <> 'generated'
GROUP BY k.name, p.has, p.wants;

SELECT path, line, name AS symbol,
       'has a ' || has || ' kernel but '
         || coalesce((SELECT 'only a ' || min(kind) FROM registrations o
                      WHERE o.name = e.name AND o.device = e.wants AND o.kind IN ('fallback', 'stub')), 'none')
         || ' for ' || wants || iif(origin = 'discovered', ', by a guessed table', '') AS message,
       name || ' ' || wants AS identity
FROM scratch.expected e
WHERE NOT is_met
  AND wants IN (SELECT wants FROM scratch.expected GROUP BY wants HAVING avg(is_met) >= :min_coverage)
  -- A kernel with an empty body only holds a place, and would do nothing on the other device too.
  AND 0 IS NOT (
    SELECT max(s.statements) FROM symbols s
    WHERE s.file_id = e.file_id AND s.complexity IS NOT NULL
      AND s.name = file_name(replace(e.implementation, '::', '/')));

SELECT module, count(*) AS size FROM scratch.expected GROUP BY module;
