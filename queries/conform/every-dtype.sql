-- id: every-dtype
-- level: readiness
-- title: Every registered dtype is handled
-- reason: Hidden cases use each dtype of the definition, not only the one that was tried.
WITH sizes(dtype, bytes) AS (
  VALUES ('float16', 2), ('bfloat16', 2), ('float32', 4), ('float64', 8), ('int8', 1), ('uint8', 1), ('bool', 1),
         ('int16', 2), ('uint16', 2), ('int32', 4), ('uint32', 4), ('int64', 8), ('uint64', 8)),
registered AS MATERIALIZED (
  SELECT d.operator_id, d.slot, d.value AS dtype, d.fact_id, p.qualifier AS position
  FROM operator_facts p JOIN operator_facts d USING (operator_id, slot, layer)
  WHERE p.kind = 'parameter' AND p.layer = 'definition' AND p.value = 'input' AND d.kind = 'dtype' AND d.value != '*'),
rejected AS (
  SELECT r.operator_id, r.slot, r.dtype, min(g.fact_id) AS fact_id
  FROM registered r JOIN operator_facts g ON g.operator_id = r.operator_id
   AND g.kind = 'dtype_gate' AND g.qualifier = r.position
  GROUP BY r.fact_id HAVING max(instr(g.value, json_quote(r.dtype))) = 0),
kernels AS (
  SELECT r.*, (SELECT min(fact_id) FROM operator_facts f WHERE f.operator_id = r.operator_id
                 AND f.kind = 'part' AND f.value = 'kernel') AS entry,
    EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = r.operator_id AND f.layer = 'kernel'
              AND f.kind IN ('trait', 'named_dtype') AND f.value IN ('any dtype', r.dtype)) AS is_named,
    -- A kernel that only moves data may treat all types of one size alike.
    EXISTS (SELECT 1 FROM operator_facts f JOIN sizes t ON t.dtype = f.value
            WHERE f.operator_id = r.operator_id AND f.kind = 'named_dtype' AND f.layer = 'kernel' AND t.bytes = s.bytes
              AND (r.dtype NOT LIKE '%float%' OR t.dtype NOT LIKE '%float%'))
    AND (r.dtype NOT LIKE '%float%' OR EXISTS (SELECT 1 FROM operator_facts f
      WHERE f.operator_id = r.operator_id AND f.kind = 'trait' AND f.value = 'dtype size')
      OR NOT EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = r.operator_id
        AND f.kind IN ('compute', 'form') AND (f.kind = 'compute' OR f.value = 'template'))) AS has_stand_in
  FROM registered r JOIN sizes s USING (dtype) JOIN operator_folders o USING (operator_id)
  WHERE r.position = '0' AND o.has_kernel AND NOT EXISTS (SELECT 1 FROM operator_facts f
    WHERE f.operator_id = r.operator_id AND f.kind IN ('borrowed', 'unread') AND f.layer = 'kernel'))
-- A rejected dtype that the design promises is reported with the design's words, at the flesh level.
SELECT operator_id, 'rejected dtypes' AS aspect, 'violation' AS status, NULL AS claim_id, min(fact_id) AS fact_id,
       'the definition registers' || group_concat(DISTINCT ' ' || dtype) || ', which the tiling rejects' AS message
FROM rejected r
WHERE NOT EXISTS (SELECT 1 FROM operator_claims c WHERE c.operator_id = r.operator_id
                    AND c.kind = 'dtype' AND c.slot = r.slot AND c.value = r.dtype)
GROUP BY operator_id
UNION ALL
SELECT operator_id, 'kernel dtypes', iif(min(is_named OR has_stand_in), 'ok', 'warning'), NULL, entry,
       coalesce('the kernel never names the type for ' || group_concat(dtype, ', ') FILTER (WHERE NOT is_named AND NOT has_stand_in),
                'the kernel has a type for each registered dtype')
FROM kernels GROUP BY operator_id;
