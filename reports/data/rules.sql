SELECT rule AS id, dimension, severity, title, reason, remedy, status = 'scored' AS is_scored, findings,
       rate, measure AS evidence_of, penalty, points_lost, gain
FROM rule_results ORDER BY points_lost DESC, findings = 0, outcome, rule;
