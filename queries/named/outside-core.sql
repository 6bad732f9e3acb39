-- title: The findings in bindings, tools, examples and benchmarks, which make no headline
SELECT purpose, rule, path, line, symbol, message FROM findings
WHERE purpose <> 'core' AND severity <> 'strength' ORDER BY purpose, rule, amount DESC, path, line;
