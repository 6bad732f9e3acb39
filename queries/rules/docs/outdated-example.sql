-- id: outdated-example
-- dimension: docs
-- severity: warning
-- title: Examples that use removed or deprecated APIs
-- unit: C++ examples in documents
-- needs: whole-tree
-- reason: People copy examples, so one that no longer compiles, or that teaches a deprecated call,
--   costs every new user the same hour. Removed APIs are known only with history.
-- remedy: Update the example; better, keep it as a file that the build compiles.
CREATE TABLE scratch.logs AS SELECT * FROM doc_change_logs;
CREATE TABLE scratch.strange AS
SELECT file_id, line FROM doc_references WHERE place = 'example' AND kind = 'symbol' AND resolution = 'missing';

WITH side AS (
  SELECT substr(path, 1, instr(path, '/')) AS folder FROM files WHERE code_lines > 0
  GROUP BY folder HAVING folder <> '' AND NOT max(role = 'source' AND purpose = 'core')
), fault AS MATERIALIZED (
  SELECT r.*, e.line AS example
  FROM doc_references r LEFT JOIN doc_examples e
    ON e.file_id = r.file_id AND r.line BETWEEN e.line AND e.end_line
  WHERE r.place = 'example' AND r.tone <> 'past' AND r.resolution IN ('removed', 'deprecated')
    AND NOT EXISTS (SELECT 1 FROM scratch.logs g WHERE g.file_id = r.file_id AND r.line BETWEEN g.line AND g.end_line)
    -- A header that is named outside C++, as in a stack trace, is a record and no example.
    AND (r.kind = 'symbol' OR (e.line NOT NULL AND r.text REGEXP '\.(h|hh|hpp|cuh)$'))
    AND (r.resolution = 'removed' OR NOT instr(r.text, '::') OR EXISTS (
      SELECT 1 FROM deprecations d WHERE instr('::' || d.symbol, '::' || substr(r.text, 1, instr(r.text, '::') + 1))
                                     AND d.path = r.target))
    -- A page that is named after a deprecated function has to show it.
    AND NOT (r.resolution = 'deprecated' AND lower(replace(stem(r.path), '_', ''))
               = lower(replace(file_name(replace(r.text, '::', '/')), '_', '')))
    -- A command with options that the tree never had builds another project.
    AND NOT (r.kind = 'symbol' AND e.line IS NULL AND EXISTS (
      SELECT 1 FROM scratch.strange s WHERE s.file_id = r.file_id AND s.line BETWEEN r.line - 2 AND r.line + 2))
    -- What a sample program or a test once declared was never an API.
    AND NOT (r.kind = 'symbol' AND substr(coalesce(r.old_path, ''), 1, instr(coalesce(r.old_path, ''), '/')) IN side
             AND NOT is_under(r.path, substr(r.old_path, 1, instr(r.old_path, '/') - 1))))
SELECT path, line, text AS symbol,
       CASE WHEN resolution = 'deprecated' THEN 'the example uses it, but ' || target || ' deprecates it'
            ELSE 'the example uses it, but ' || substr(removed_by, 1, 10) || ' removed '
                 || iif(kind = 'path', '', 'it from ') || old_path
                 || coalesce(iif(kind = 'path', '; it is now ', ', and added ') || new_name, '') END AS message,
       -- An example is at fault once, however many of its names are.
       1.0 / count(*) OVER (PARTITION BY file_id, coalesce(example, -line)) AS amount,
       file_name(text) AS identity, text AS cause, iif(resolution = 'removed', 3, 1) AS stake
FROM fault;

SELECT d.module, count(*) AS size
FROM documents d JOIN doc_examples e USING (file_id) WHERE d.kind IN ('readme', 'guide')
GROUP BY d.module;
