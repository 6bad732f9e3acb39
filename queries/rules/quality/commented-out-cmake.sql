-- id: commented-out-cmake
-- dimension: quality
-- severity: note
-- title: Commented-out CMake
-- unit: lines of CMake
-- threshold: min_lines = 3
-- reason: Commands in comments are not run or updated, and leave a reader guessing whether they
--   matter.
-- remedy: Delete them: history keeps them. Put what should stay switchable behind an option.
SELECT c.path, c.line, c.command || coalesce('(' || c.subject || ')', '') AS symbol,
       c.lines || iif(c.lines = 1, ' line of commands is', ' lines of commands are') || ' commented out'
         AS message,
       c.lines AS amount
FROM commented_cmake c JOIN files f USING (file_id)
WHERE f.role = 'build' AND c.lines >= :min_lines AND (c.is_builtin OR c.command IN (
  SELECT lower(name) FROM build_symbols WHERE kind IN ('function', 'macro')))
  -- A file that the build never includes is a preset or a toolchain, whose user picks the settings.
  AND NOT (c.command = 'set' AND file_id IN (SELECT file_id FROM cmake_files WHERE is_included = 0));

SELECT module, sum(lines) AS size FROM files
WHERE language = 'cmake' AND role = 'build' GROUP BY module;
