-- id: disabled-code
-- dimension: quality
-- severity: warning
-- title: Blocks disabled by #if 0
-- unit: lines of code
-- reason: No compiler checks code under #if 0, so it rots while readers and searches still meet it.
-- remedy: Delete it; the history keeps it. If it is a debugging aid, put it under a named option.
SELECT m.path, m.line, coalesce(m.symbol, file_name(m.path)) AS symbol,
       m.amount || iif(m.amount = 1, ' line is', ' lines are') || ' under #if 0' AS message,
       m.amount, m.detail AS identity,
       -- A long block is mostly kept on purpose.
       0 AS stake
FROM code_marks m JOIN files f USING (file_id)
WHERE f.role = 'source' AND m.kind = 'disabled-code';

SELECT module, sum(code_lines) AS size
FROM files WHERE role = 'source' AND code_lines > 0 GROUP BY module;
