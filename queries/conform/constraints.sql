-- id: constraints
-- level: flesh
-- title: Statements that need a person
-- reason: A constraint or a promise that no check understands is listed, so that a reviewer knows what is left.
SELECT operator_id, 'statement' AS aspect, 'unknown' AS status, claim_id, NULL AS fact_id,
       'a person must compare this sentence with the code' AS message
FROM operator_claims WHERE kind = 'statement';
