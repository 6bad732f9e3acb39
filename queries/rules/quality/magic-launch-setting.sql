-- id: magic-launch-setting
-- dimension: quality
-- severity: note
-- title: Unexplained numbers in launch and tiling settings
-- unit: launch and tiling settings
-- reason: A block, thread or tile size is tuned for some hardware and shape. With no name or
--   comment, nobody knows whether it may change.
-- remedy: Give the number a named constant, or a comment that says where it comes from.
SELECT m.path, m.line, m.symbol, 'no comment explains the number in ' || m.detail AS message,
       m.symbol || ' ' || m.detail AS identity
FROM code_marks m JOIN files f USING (file_id)
WHERE f.role = 'source' AND m.kind = 'launch-setting' AND m.detail IS NOT NULL;

SELECT f.module, count(*) AS size
FROM code_marks m JOIN files f USING (file_id)
WHERE f.role = 'source' AND m.kind = 'launch-setting' GROUP BY f.module;
