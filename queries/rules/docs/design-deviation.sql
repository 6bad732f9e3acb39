-- id: design-deviation
-- dimension: docs
-- severity: warning
-- title: Operators that deviate from their design
-- unit: design claims decided
-- reason: A README that promises a dtype, a parameter or a method that the code lacks misleads
--   every caller, and one that omits them hides what the operator can do.
-- remedy: Run `assay conform` on the operator's folder, then correct the design or the code.
SELECT path, line, symbol,
       format('%s (%s:%d)', message, file_name(design_path), design_line) AS message,
       (SELECT name FROM operator_folders o WHERE o.operator_id = c.operator_id)
         || ' ' || check_id || ' ' || aspect AS identity, 2 AS stake
FROM conformance c WHERE status = 'violation' AND design_path IS NOT NULL;

SELECT f.module, count(*) AS size
FROM conformance c JOIN files f USING (path)
WHERE c.status != 'unknown' AND c.design_path IS NOT NULL GROUP BY f.module;
