CREATE TABLE scratch.deprecated AS
SELECT d.*, coalesce(u.users, 0) AS users,
       (SELECT time FROM blame b WHERE b.file_id = d.file_id AND d.line BETWEEN b.first_line AND b.last_line) AS time
FROM deprecations d JOIN scratch.code USING (file_id)
LEFT JOIN (SELECT deprecation_id, count(*) AS users FROM deprecated_uses JOIN scratch.code USING (file_id) GROUP BY 1) u
  USING (deprecation_id);

CREATE TABLE scratch.debt AS
SELECT 1 AS turn, 'growth.deprecated' AS id, json_object(
  'n', count(*), 'replaced', sum(names_replacement), 'used', sum(users > 0),
  'judgement', CASE WHEN count(*) < 5 THEN NULL
                    WHEN avg(names_replacement) >= 0.5 AND avg(users > 0) <= 0.25 THEN 'growth.managed'
                    WHEN avg(names_replacement) < 0.5 THEN 'growth.unexplained' ELSE 'growth.still-used' END,
  'most', (SELECT json_object('name', symbol, 'at', path || ':' || line, 'users', users) FROM scratch.deprecated
           WHERE users > 0 ORDER BY users DESC, path, line),
  'oldest', (SELECT json_object('name', symbol, 'at', path || ':' || line, 'date', date(time, 'unixepoch')) FROM scratch.deprecated
             WHERE time NOT NULL ORDER BY time, path, line),
  'first', (SELECT json_object('name', symbol, 'at', path || ':' || line) FROM scratch.deprecated
            WHERE NOT EXISTS (SELECT 1 FROM scratch.deprecated WHERE users > 0 OR time NOT NULL) ORDER BY path, line)) AS arguments
FROM scratch.deprecated HAVING count(*) > 0
UNION ALL
SELECT 2, 'growth.python', json_object('n', count(*), 'name', qualified_name, 'at', min(s.path || ':' || line))
FROM scratch.code c CROSS JOIN python_symbols s USING (file_id) WHERE c.language = 'python' AND s.is_deprecated HAVING count(*) > 0
UNION ALL
SELECT 3, iif(relation = 'alias', 'growth.aliases', 'growth.old-operators'),
       json_object('n', count(DISTINCT alias), 'name', alias, 'at', min(path || ':' || line))
FROM operator_aliases GROUP BY relation
UNION ALL
SELECT 4, 'growth.legacy', json_object('folders', json_group_array(json_object('folder', folder, 'lines', lines)))
FROM (SELECT parent_folder(path) AS folder, sum(lines) AS lines FROM scratch.code
      WHERE lower(parent_folder(path)) REGEXP '(^|/)(legacy|deprecated|obsolete)([/_]|$)' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 5)
HAVING count(*) > 0;

SELECT 'heading', 'growth.debt', '{}';
SELECT 'item', id, arguments FROM scratch.debt ORDER BY turn, id;
SELECT 'text', 'growth.no-debt', '{}' WHERE NOT EXISTS (SELECT 1 FROM scratch.debt);
