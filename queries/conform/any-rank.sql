-- id: any-rank
-- level: readiness
-- title: No unchecked fixed rank
-- reason: Code that reads dimension 1 without asking for the rank computes nonsense for other ranks.
WITH fixed AS (
  SELECT f.operator_id, f.value AS stage, min(f.fact_id) AS fact_id,
    o.shows_tiling AND count(f.qualifier) < count(*) AS is_certain,
    (SELECT max(CAST(subject AS INTEGER)) FROM operator_facts m
     WHERE m.operator_id = f.operator_id AND m.kind = 'fixed_rank' AND m.value = f.value) AS rank,
    EXISTS (SELECT 1 FROM operator_facts c WHERE c.operator_id = f.operator_id
              AND c.kind = 'rank_check' AND c.value = f.value AND c.qualifier IS NOT 'handed on') AS is_checked,
    EXISTS (SELECT 1 FROM operator_facts c WHERE c.operator_id = f.operator_id
              AND c.kind IN ('rank_check', 'trait') AND (c.qualifier = 'exact' OR c.value IN (f.value, 'rank check'))) AS is_checked_elsewhere
  FROM operator_facts f JOIN operator_folders o USING (operator_id)
  WHERE f.kind = 'fixed_rank' GROUP BY f.operator_id, f.value)
SELECT operator_id, 'rank in the ' || stage AS aspect,
  CASE WHEN is_checked THEN 'ok' WHEN is_checked_elsewhere OR NOT is_certain THEN 'warning' ELSE 'violation' END AS status,
  NULL AS claim_id, fact_id,
  iif(is_checked, format('the %s asks for the rank before it uses fixed dimensions', stage),
      format('the %s assumes rank %d and does not check the rank', stage, rank)) AS message
FROM fixed;
