-- title: The findings of a rule or a dimension, the weightiest first
-- parameter: rule: rule = % -- A rule's id or a dimension's.
-- parameter: under: path = . -- A folder or file.
SELECT rule, severity, path, line, symbol, message FROM findings
WHERE (rule LIKE :rule OR dimension = :rule) AND (:under = '.' OR is_under(path, rtrim(:under, '/')))
ORDER BY rule, amount DESC, path, line;
