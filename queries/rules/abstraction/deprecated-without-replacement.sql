-- id: deprecated-without-replacement
-- dimension: abstraction
-- severity: note
-- title: Deprecations that name no replacement
-- unit: lines of code
-- reason: Users cannot leave an interface until they know what to use instead, so it has to be kept
--   for ever.
-- remedy: Name the replacement in the attribute's message or the comment, or say that there is
--   none.
SELECT path, min(line) AS line, symbol,
       'is deprecated with no word on what to use instead' || coalesce(': ' || note, '') AS message
FROM deprecations d
WHERE file_id IN (SELECT file_id FROM files WHERE is_header)
  -- An overload that stays is the replacement.
  AND NOT (kind IN ('function', 'method') AND EXISTS (
    SELECT 1 FROM symbols s WHERE s.file_id = d.file_id AND s.qualified_name = d.symbol AND s.kind = d.kind
      AND s.line < d.line AND s.line NOT IN (SELECT line FROM deprecations WHERE file_id = d.file_id)))
-- A long notice explains itself, whatever its words.
GROUP BY file_id, symbol HAVING NOT max(names_replacement OR coalesce(length(note), 0) > 80);

SELECT module, sum(code_lines) AS size
FROM files WHERE role = 'source' AND code_lines > 0 GROUP BY module;
