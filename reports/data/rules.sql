SELECT rule AS id, dimension, severity, title, reason, remedy, status = 'scored' AS is_scored, findings,
       rate, half_rate, weight, penalty, points_lost, gain
FROM rule_results ORDER BY points_lost DESC, findings = 0, outcome, rule;
