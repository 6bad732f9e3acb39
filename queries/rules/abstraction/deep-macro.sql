-- id: deep-macro
-- dimension: abstraction
-- severity: note
-- title: Deeply nested macros
-- unit: function-like macros
-- status: hidden
-- threshold: max_depth = 4
-- reason: To learn what such a macro does, or why it fails to compile, a reader has to expand every
--   layer by hand. Only the layers within one file count, and a numbered series counts once.
-- remedy: Move the inner layers into templates or constexpr functions, and keep one macro on top.
SELECT c.path, c.line, c.name AS symbol,
       'expands through ' || max(c.depth) || ' layers of macros: ' || c.chain AS message,
       c.path AS cause
FROM macro_chains c JOIN files f USING (file_id)
WHERE f.role = 'source' AND c.is_outermost AND c.depth > :max_depth
GROUP BY c.file_id, c.name;

SELECT f.module, count(DISTINCT c.file_id || ' ' || c.name) AS size
FROM macro_chains c JOIN files f USING (file_id) WHERE f.role = 'source' GROUP BY f.module;
