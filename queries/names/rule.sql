-- noun: rule or dimension
-- hint: `assay manual rules` lists them, and the hidden ones need `scan --all-rules`
SELECT iif(outcome = 'unavailable', format('the rule %s did not run: %s', rule, missing_input), NULL)
FROM rule_results WHERE rule LIKE :name OR dimension = :name ORDER BY 1;

SELECT rule FROM rule_results UNION SELECT dimension FROM rule_results;
