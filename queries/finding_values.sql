-- What a diff holds against BASE to call a finding worse, where that is not its amount: the value
-- that the rule limits, or 1 for a fault that has no degrees.
SELECT n.fingerprint,
       CASE r.rule WHEN 'complex-function' THEN max(s.complexity - s.switch_cases)
                   WHEN 'many-parameters' THEN max(s.parameters) ELSE 1 END AS value
FROM rule_results r CROSS JOIN finding n USING (rule_id)
LEFT JOIN symbols s ON s.file_id = n.file_id AND s.line = n.line AND s.qualified_name = n.symbol
WHERE n.revision_id = (SELECT id FROM shown_revision)
  AND r.rule IN ('complex-function', 'many-parameters', 'outdated-example', 'little-test-code',
                 'unmirrored-folder', 'untested-class', 'untested-device', 'untested-kernel')
GROUP BY n.fingerprint;
