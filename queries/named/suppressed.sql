-- title: The suppressed findings, each with its reason
SELECT rule, path, line, symbol, reason, suppressed_at FROM suppressed_findings ORDER BY rule, path, line;
