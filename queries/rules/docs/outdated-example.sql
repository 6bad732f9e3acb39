-- id: outdated-example
-- dimension: docs
-- severity: warning
-- title: Examples that use removed or deprecated APIs
-- unit: C++ examples in documents
-- needs: whole-tree
-- reason: People copy examples. One that no longer compiles, or that teaches a deprecated call,
--   costs every new user the same hour. Removed APIs are known only with history.
-- remedy: Update the example; better, keep it as a file that the build compiles.
WITH fault AS MATERIALIZED (
  SELECT r.*, e.line AS example
  FROM doc_references r LEFT JOIN doc_examples e
    ON e.file_id = r.file_id AND r.line BETWEEN e.line AND e.end_line
  WHERE r.place = 'example' AND r.tone <> 'past' AND r.resolution IN ('removed', 'deprecated')
    AND (r.kind = 'symbol' OR r.text REGEXP '\.(h|hh|hpp|cuh)$')
    -- What a sample program or a test once declared was never an API.
    AND NOT (r.kind = 'symbol' AND coalesce(r.old_path, '') REGEXP '^(examples?|samples?|demos?|tests?)/'
             AND NOT is_under(r.path, substr(r.old_path, 1, instr(r.old_path, '/') - 1))))
SELECT path, line, text AS symbol,
       CASE WHEN resolution = 'deprecated' THEN 'the example uses it, but ' || target || ' deprecates it'
            ELSE 'the example uses it, but ' || substr(removed_by, 1, 10) || ' removed '
                 || iif(kind = 'path', '', 'it from ') || old_path
                 || coalesce(iif(kind = 'path', '; it is now ', ', and added ') || new_name, '') END AS message,
       -- An example is at fault once, however many of its names are.
       1.0 / count(*) OVER (PARTITION BY file_id, coalesce(example, -line)) AS amount,
       file_name(text) AS identity, text AS cause
FROM fault;

SELECT d.module, count(*) AS size
FROM documents d JOIN doc_examples e USING (file_id) WHERE d.kind IN ('readme', 'guide')
GROUP BY d.module;
