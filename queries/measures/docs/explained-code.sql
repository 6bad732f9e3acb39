-- id: explained-code
-- dimension: docs
-- weight: 3
-- better: higher
-- title: Lines of explaining comment
-- unit: lines of core code
-- step: 0.02
-- reason: Code says what happens, and only a comment says why, or what must stay true. Licences,
--   reminders and commented-out code do not count, nor does more comment in a file than twice its code.
-- remedy: Write down the reasons and the invariants, starting with the largest files that have none.
SELECT file_id, f.code_lines AS population, 0 AS amount FROM core_files f
UNION ALL
SELECT file_id, 0, min(c.prose_lines, 2 * f.code_lines) FROM core_files f CROSS JOIN file_comments c USING (file_id);
