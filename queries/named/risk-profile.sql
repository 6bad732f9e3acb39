-- title: The share of function code in long, complex and many-parameter functions
-- parameter: folder: path = . -- Only the source files under this folder
WITH functions AS MATERIALIZED (
  SELECT code_lines, complexity, parameters FROM symbols
  WHERE role = 'source' AND complexity IS NOT NULL AND (:folder = '.' OR is_under(path, rtrim(:folder, '/')))
),
bands (position, measure, above, four_star_percent) AS (VALUES
  (1, 'lines', 15, 47.1), (2, 'lines', 30, 23.1), (3, 'lines', 60, 8.3),
  (4, 'complexity', 5, NULL), (5, 'complexity', 10, NULL), (6, 'complexity', 25, NULL),
  (7, 'parameters', 2, NULL), (8, 'parameters', 4, NULL), (9, 'parameters', 6, NULL)
)
SELECT measure, above, count(f.code_lines) AS functions,
       round(100.0 * total(f.code_lines) / (SELECT sum(code_lines) FROM functions), 1)
         AS percent_of_lines,
       four_star_percent
FROM bands LEFT JOIN functions f
  ON CASE measure WHEN 'lines' THEN code_lines WHEN 'complexity' THEN complexity ELSE parameters END
     > above
GROUP BY position ORDER BY position;
