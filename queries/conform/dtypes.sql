-- id: dtypes
-- level: flesh
-- title: Data types
-- reason: A promised dtype that no layer serves fails at run time, and one that is served but not
--   promised goes unused and untested. The definition, the CPU kernel, the API with its casts and
--   the tiling's own checks are all consulted.
WITH promised AS MATERIALIZED (
  SELECT c.operator_id, c.slot, c.subject, c.value AS dtype, max(c.is_firm) AS is_firm, c.claim_id,
    (SELECT min(fact_id) FROM operator_facts f
     WHERE f.operator_id = c.operator_id AND f.kind = 'dtype' AND f.slot = c.slot) AS list_fact,
    (SELECT group_concat(layer) FROM operator_facts f WHERE f.operator_id = c.operator_id
       AND f.kind = 'dtype' AND f.slot = c.slot AND f.value = c.value) AS layers,
    (SELECT min(fact_id) FROM operator_facts f WHERE f.operator_id = c.operator_id
       AND f.kind = 'named_dtype' AND f.value = c.value AND f.layer IN ('api', 'cpu')) AS other_fact,
    (SELECT min(g.fact_id) FROM operator_facts p JOIN operator_facts g USING (operator_id)
     WHERE p.operator_id = c.operator_id AND p.kind = 'parameter' AND p.slot = c.slot
       AND p.layer = 'definition' AND p.value = 'input' AND g.kind = 'dtype_gate' AND g.qualifier = p.qualifier
     GROUP BY p.fact_id HAVING max(instr(g.value, json_quote(c.value))) = 0) AS gate_fact
  FROM operator_claims c WHERE c.kind = 'dtype' AND c.value != '*'
    -- What a design calls an input may be a scalar: an attribute, or an argument of the API alone.
    AND coalesce((SELECT max(p.value != 'attribute') FROM operator_facts p
                  WHERE p.operator_id = c.operator_id AND p.kind = 'parameter' AND p.slot = c.slot),
                 NOT (SELECT is_declared FROM operator_folders o WHERE o.operator_id = c.operator_id))
  GROUP BY c.operator_id, c.slot, c.value),
lists AS MATERIALIZED (
  SELECT operator_id, slot, max(layer != 'prototype') AS has_kernel_list,
         max(value = '*' AND layer != 'prototype') AS is_open, max(value = '*') AS has_open_list
  FROM operator_facts WHERE kind = 'dtype' GROUP BY operator_id, slot),
judged AS MATERIALIZED (
  SELECT p.*, CASE
    WHEN gate_fact IS NOT NULL AND layers LIKE '%definition%' THEN 'rejected'
    WHEN layers LIKE '%definition%' OR layers LIKE '%cpu%' OR other_fact IS NOT NULL THEN 'served'
    WHEN layers IS NOT NULL THEN iif(l.has_kernel_list AND NOT l.is_open, 'prototype only', 'served')
    WHEN list_fact IS NULL OR l.is_open OR (l.has_open_list AND NOT l.has_kernel_list) THEN 'hidden'
    ELSE 'unserved' END AS outcome,
    -- An API that names no dtype takes its lists from elsewhere.
    p.is_firm AND other_fact IS NULL AND NOT (o.has_api AND NOT EXISTS (
      SELECT 1 FROM operator_facts f WHERE f.operator_id = p.operator_id
        AND f.kind = 'named_dtype' AND f.layer = 'api'))
    -- An API with no checking entry hands all other dtypes to a CPU kernel that is not in view.
    AND NOT (EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = p.operator_id
                       AND f.kind = 'unit' AND f.layer = 'api')
             AND NOT EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = p.operator_id
                               AND f.kind = 'api_entry')) AS is_decided
  FROM promised p JOIN operator_folders o USING (operator_id) LEFT JOIN lists l USING (operator_id, slot)),
unpromised AS (
  SELECT f.operator_id, f.slot, f.value AS dtype, min(f.fact_id) AS fact_id, d.subject, d.claim_id,
    d.is_firm AND NOT EXISTS (SELECT 1 FROM operator_claims m WHERE m.operator_id = f.operator_id
                                AND m.kind = 'dtype_mention' AND m.value = f.value) AS is_decided
  FROM (SELECT operator_id, slot, subject, min(claim_id) AS claim_id, sum(is_firm) = count(*) AS is_firm,
               min(dtype = 'int64') AS is_index
        FROM promised GROUP BY operator_id, slot) d
  JOIN operator_facts f USING (operator_id, slot) JOIN operator_folders o USING (operator_id)
  WHERE f.kind = 'dtype' AND f.value != '*' AND f.layer != 'prototype'
    AND f.layer = (SELECT layer FROM operator_facts p WHERE p.operator_id = f.operator_id
                     AND p.kind = 'parameter' AND p.slot = f.slot ORDER BY p.fact_id LIMIT 1)
    AND NOT EXISTS (SELECT 1 FROM operator_claims c WHERE c.operator_id = f.operator_id
                      AND c.kind = 'dtype' AND c.slot = f.slot AND c.value IN (f.value, '*'))
    -- A design of the API need not list what the API refuses, or takes as an array of integers.
    AND NOT (o.design_follows_api AND d.is_index)
    AND NOT (o.design_follows_api AND NOT EXISTS (
      SELECT 1 FROM operator_facts a WHERE a.operator_id = f.operator_id AND a.kind = 'named_dtype'
        AND a.layer = 'api' AND a.value = f.value))
  GROUP BY f.operator_id, f.slot, f.value),
faults AS MATERIALIZED (
  SELECT operator_id, slot, subject, outcome, is_decided, min(claim_id) AS claim_id,
         iif(outcome = 'rejected', gate_fact, list_fact) AS fact_id, group_concat(dtype, ', ') AS dtypes
  FROM judged WHERE outcome != 'served' GROUP BY operator_id, slot, outcome, is_decided
  UNION ALL
  SELECT operator_id, slot, subject, 'unpromised', is_decided, claim_id, min(fact_id), group_concat(dtype, ', ')
  FROM unpromised GROUP BY operator_id, slot, is_decided)
SELECT operator_id, 'dtypes of ' || group_concat(subject, ', ') AS aspect,
  CASE WHEN outcome = 'hidden' THEN 'unknown'
       WHEN is_decided AND outcome != 'prototype only' THEN 'violation' ELSE 'warning' END AS status,
  min(claim_id) AS claim_id, fact_id,
  format(CASE outcome
    WHEN 'rejected' THEN 'the design and the definition offer %s, which the tiling rejects'
    WHEN 'unserved' THEN 'the design promises %s, which no layer registers or serves'
    WHEN 'prototype only' THEN 'the design promises %s, which the graph prototype declares but no kernel here is registered for'
    WHEN 'unpromised' THEN 'the code registers %s, which the design does not list'
    ELSE 'no list in this folder says whether %s is served' END, dtypes) AS message
FROM faults GROUP BY operator_id, outcome, is_decided, dtypes
UNION ALL
SELECT operator_id, 'dtypes of ' || group_concat(subject, ', '), 'ok', min(claim_id), fact_id, 'served: ' || dtypes
FROM (SELECT operator_id, subject, min(claim_id) AS claim_id, coalesce(list_fact, other_fact) AS fact_id,
             group_concat(dtype, ', ') AS dtypes
      FROM judged WHERE (operator_id, slot) NOT IN (SELECT operator_id, slot FROM faults)
      GROUP BY operator_id, slot)
GROUP BY operator_id, dtypes
UNION ALL
SELECT c.operator_id, 'dtype ' || c.value, 'violation', min(c.claim_id),
       (SELECT min(fact_id) FROM operator_facts f
        WHERE f.operator_id = c.operator_id AND f.kind = 'dtype' AND f.slot = c.slot),
       format('the design gives %s the dtype %s, which does not exist', c.subject, c.value)
FROM operator_claims c WHERE c.kind = 'misspelt_dtype' GROUP BY c.operator_id, c.value;
