-- id: accurate-parameter-docs
-- dimension: docs
-- severity: strength
-- title: Headers whose parameter comments are all right
-- unit: headers with parameter comments
-- threshold: min_parameters = 20
-- reason: The interface is documented parameter by parameter, and the comments match the code.
-- remedy: Keep it so with Clang's -Wdocumentation.
SELECT p.path, min(p.line) AS line, p.function AS symbol,
       'all ' || count(*) || ' parameter comments of this header match their functions' AS message,
       min(1.5, count(*) / 100.0) AS stake
FROM doc_parameters p JOIN files f USING (file_id)
WHERE f.role = 'source' AND f.purpose = 'core' AND f.is_header
GROUP BY p.file_id HAVING count(*) >= :min_parameters AND sum(p.resolution <> 'found') = 0
ORDER BY count(*) DESC, p.path LIMIT 1;

SELECT f.module, count(DISTINCT f.file_id) AS size
FROM doc_parameters p JOIN files f USING (file_id) WHERE f.role = 'source' AND f.is_header
GROUP BY f.module;
