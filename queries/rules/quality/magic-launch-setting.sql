-- id: magic-launch-setting
-- dimension: quality
-- severity: note
-- title: Unexplained numbers in launch and tiling settings
-- unit: launch and tiling settings
-- status: hidden
-- reason: A block, thread or tile size is tuned for some hardware and shape. As a bare number in
--   a launch or a local variable, with no comment, nobody knows whether it may change.
-- remedy: Give the number a named constant, or a comment that says where it comes from.
SELECT m.path, min(m.line) AS line, m.symbol,
       'no comment explains the number in ' || m.detail
         || iif(count(*) > 1, ', nor ' || (count(*) - 1) || ' more in this function', '') AS message,
       count(*) AS amount
FROM code_marks m JOIN files f USING (file_id)
WHERE f.role = 'source' AND m.kind = 'launch-setting' AND m.detail IS NOT NULL
GROUP BY m.file_id, m.symbol;

SELECT f.module, count(*) AS size
FROM code_marks m JOIN files f USING (file_id)
WHERE f.role = 'source' AND m.kind = 'launch-setting' GROUP BY f.module;
