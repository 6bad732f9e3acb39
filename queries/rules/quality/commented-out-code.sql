-- id: commented-out-code
-- dimension: quality
-- severity: note
-- title: Blocks of commented-out C++
-- unit: lines of code
-- threshold: min_lines = 8
-- reason: Code in a comment is not compiled or kept up to date, and a reader cannot tell whether it
--   still matters. A shorter block is often a formula or an alternative that explains the code.
-- remedy: Delete it; the history keeps it. If it is an example, say so in a sentence above it.
SELECT m.path, m.line, coalesce(m.symbol, file_name(m.path)) AS symbol,
       m.amount || ' lines of code are commented out: ' || m.detail AS message,
       m.amount, replace(m.detail, ' ', '') AS identity
FROM code_marks m JOIN files f USING (file_id)
WHERE f.role = 'source' AND m.kind = 'commented-code' AND m.amount >= :min_lines;

SELECT module, sum(code_lines) AS size
FROM files WHERE role = 'source' AND code_lines > 0 GROUP BY module;
