-- id: duplication
-- dimension: quality
-- severity: warning
-- title: Copied stretches of code
-- unit: lines of code
-- threshold: min_lines = 10
-- reason: A fault in copied code has to be found and fixed in every copy, and the copies drift
--   apart. Shaders are not judged: each is compiled alone, mostly with no templates to share.
-- remedy: Move the shared statements into one function or template, and call it from each place.
INCLUDE shaders;

-- The bare columns are those of the function's largest clone.
WITH copies AS (
  SELECT c.file_id, c.path, c.line, c.end_line, c.symbol, c.original_id, max(c.redundant_lines) AS longest,
         sum(c.redundant_lines) AS amount, count(*) AS stretches
  FROM clones c JOIN files f USING (file_id)
  WHERE f.role = 'source' AND c.file_id NOT IN scratch.shaders AND c.redundant_lines > 0
  GROUP BY c.file_id, c.symbol)
SELECT c.path, c.line, c.symbol,
       c.amount || ' lines from here on repeat ' || iif(c.stretches > 1, 'other code, most of all ', '')
         || o.symbol || ' at ' || o.path || ':' || o.line AS message,
       c.amount, 'copies of ' || o.symbol AS cause,
       -- Copies drift apart only if they are edited, and one with no branches is a table.
       CASE WHEN c.longest < 80 OR h.recent_commits < 2 THEN 0
            -- A port to another backend, a variant beside its original, and code that is tuned
            -- for a device or with intrinsics are kept apart on purpose.
            WHEN (file_name(c.path) = file_name(o.path) OR c.symbol = o.symbol AND parent_folder(c.path) <> parent_folder(o.path)
                    AND parent_folder(parent_folder(c.path)) = parent_folder(parent_folder(o.path)))
              AND length(c.path) - length(replace(c.path, '/', '')) = length(o.path) - length(replace(o.path, '/', ''))
              THEN 0
            WHEN stem(c.path) <> stem(o.path) AND instr(stem(c.path), '_')
              AND instr(stem(o.path), substr(stem(c.path), 1, instr(stem(c.path), '_'))) = 1 THEN 0
            WHEN instr(stem(o.path), stem(c.path) || '_') = 1 THEN 0
            WHEN EXISTS (SELECT 1 FROM includes i WHERE i.file_id IN (c.file_id, o.file_id)
                           AND i.spelling REGEXP '(intrin|arm_neon|arm_sve|altivec|riscv_vector)\.h$')
              OR EXISTS (SELECT 1 FROM symbols s WHERE s.file_id = c.file_id AND s.is_device
                           AND s.line <= c.end_line AND s.end_line >= c.line) THEN 0
            WHEN (SELECT total(s.complexity) FROM symbols s WHERE s.file_id = c.file_id
                    AND s.line <= c.end_line AND s.end_line >= c.line) < 5 THEN 0
            ELSE min(3, c.longest / 80.0) END AS stake
FROM copies c JOIN clones o ON o.clone_id = c.original_id
LEFT JOIN file_histories h ON h.file_id = c.file_id
WHERE c.amount >= :min_lines;

SELECT module, sum(code_lines) AS size
FROM files WHERE role = 'source' AND file_id NOT IN scratch.shaders AND code_lines > 0
GROUP BY module;
