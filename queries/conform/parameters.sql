-- id: parameters
-- level: flesh
-- title: Inputs, outputs and attributes
-- reason: A parameter that only the design has cannot be passed, and one that only the code has will not be.
WITH designed AS MATERIALIZED (
  SELECT c.*, o.has_api, o.is_declared, o.design_follows_api, f.fact_id,
         f.subject AS code_name, f.value AS code_role,
         (SELECT min(a.fact_id) FROM operator_facts a WHERE a.operator_id = c.operator_id
            AND a.kind = 'api_parameter' AND a.value = lower(replace(c.subject, '_', ''))) AS api_fact,
         EXISTS (SELECT 1 FROM operator_facts r WHERE r.operator_id = c.operator_id
            AND r.kind = 'parameter' AND r.slot = c.slot AND r.value = c.value) AS has_role,
         EXISTS (SELECT 1 FROM operator_facts x WHERE x.operator_id = c.operator_id
            AND x.kind = 'other_operator') AS has_siblings,
         EXISTS (SELECT 1 FROM operator_claims i WHERE i.operator_id = c.operator_id
            AND i.kind = 'in_place' AND i.slot = c.slot) AS is_in_place
  FROM operator_claims c JOIN operator_folders o USING (operator_id)
  LEFT JOIN operator_facts f ON f.fact_id = (
    SELECT min(fact_id) FROM operator_facts p
    WHERE p.operator_id = c.operator_id AND p.kind = 'parameter' AND (p.slot = c.slot OR (c.qualifier IS NULL AND p.subject = c.subject)))
  WHERE c.kind = 'parameter'),
judged AS (
  SELECT *, CASE
    WHEN fact_id IS NOT NULL AND api_fact IS NULL AND NOT has_role THEN 'role'
    WHEN fact_id IS NOT NULL AND api_fact IS NULL AND qualifier = 'similar' THEN 'spelling'
    WHEN fact_id IS NOT NULL OR api_fact IS NOT NULL THEN 'found'
    WHEN is_declared THEN 'absent' ELSE 'undeclared' END AS outcome
  FROM designed)
SELECT operator_id, 'parameters' AS aspect, 'ok' AS status, min(claim_id) AS claim_id,
       coalesce(fact_id, api_fact) AS fact_id,
       'the code has' || group_concat(DISTINCT ' ' || subject
         || iif(code_name != subject, ' (as ' || code_name || ')', '')) AS message
FROM judged WHERE outcome = 'found' GROUP BY operator_id
UNION ALL
SELECT operator_id, value || ' ' || subject,
       CASE WHEN outcome = 'undeclared' THEN 'unknown'
            WHEN outcome = 'absent' AND is_firm AND NOT (has_siblings OR design_follows_api OR is_in_place)
              AND NOT EXISTS (SELECT 1 FROM operator_claims u WHERE u.operator_id = judged.operator_id
                                AND u.kind = 'unused' AND u.slot = judged.slot)
              AND subject NOT IN (SELECT w.value FROM settings s, json_each(s.value, '$.words.compatibility_attributes') w WHERE s.key = 'conform')
              THEN 'violation'
            ELSE 'warning' END,
       min(claim_id), fact_id,
       CASE outcome
         WHEN 'role' THEN format('%s is an %s in the design and an %s in the code', subject, value, code_role)
         WHEN 'spelling' THEN format('the code spells %s as %s', subject, code_name)
         WHEN 'absent' THEN format('the design has the %s %s, which no layer of the code declares', value, subject)
         ELSE 'this folder declares no parameters to compare with' END
FROM judged WHERE outcome != 'found' GROUP BY operator_id, slot
UNION ALL
SELECT operator_id, 'undocumented ' || role || 's',
       iif(is_decided, 'violation', 'warning'),
       (SELECT min(claim_id) FROM designed d WHERE d.operator_id = u.operator_id), min(fact_id),
       format('the design does not list the %s%s %s', role, iif(count(*) > 1, 's', ''), group_concat(subject, ', '))
FROM (
  SELECT f.operator_id, f.subject, f.value AS role, min(f.fact_id) AS fact_id,
         f.layer != 'prototype' AND NOT o.design_follows_api
         AND f.operator_id IN (SELECT operator_id FROM designed WHERE is_firm)
         -- The API may make an input itself.
         AND NOT (o.has_api AND f.value = 'input' AND NOT EXISTS (
           SELECT 1 FROM operator_facts a WHERE a.operator_id = f.operator_id AND a.kind = 'api_parameter'
             AND a.value = lower(replace(f.subject, '_', ''))) AND EXISTS (
           SELECT 1 FROM operator_facts a WHERE a.operator_id = f.operator_id AND a.kind = 'api_entry'))
         AND NOT EXISTS (
           SELECT 1 FROM operator_claims m WHERE m.operator_id = f.operator_id
             AND m.kind = 'mention' AND m.subject = f.subject AND f.value = 'attribute') AS is_decided
  FROM operator_facts f JOIN operator_folders o USING (operator_id)
  WHERE f.kind = 'parameter' AND f.operator_id IN (SELECT operator_id FROM designed)
    AND NOT EXISTS (SELECT 1 FROM operator_claims c
                    WHERE c.operator_id = f.operator_id AND c.kind = 'parameter'
                      AND (c.slot = f.slot OR c.subject = f.subject))
    AND f.subject NOT IN (SELECT w.value FROM settings s, json_each(s.value, '$.words.compatibility_attributes') w WHERE s.key = 'conform')
    -- An output that has an input's name is that input, changed in place.
    AND NOT (f.value = 'output' AND EXISTS (SELECT 1 FROM designed d
      WHERE d.operator_id = f.operator_id AND d.code_name = f.subject AND d.is_in_place))
    -- A design of the API need not list what the API sets itself.
    AND NOT (o.design_follows_api AND NOT EXISTS (
      SELECT 1 FROM operator_facts a WHERE a.operator_id = f.operator_id AND a.kind = 'api_parameter'
        AND a.value = lower(replace(f.subject, '_', ''))))
  GROUP BY f.operator_id, f.slot) u
GROUP BY operator_id, role, is_decided;
