-- id: oversized-classes
-- dimension: abstraction
-- weight: 2
-- title: Fields that overload their class
-- unit: fields of core classes
-- rules: god-class
-- prior: 300
-- step: 0.02
-- reason: A class with much state has several jobs, and no caller can know which fields go together.
--   Each field beyond fifteen counts, and all those of a god class.
-- remedy: Move the fields that change together, and the methods that use them, into a class of their own.
SELECT file_id, line, qualified_name AS symbol, 'god-class' AS rule, fields AS population,
       iif((file_id, line) IN (SELECT file_id, line FROM measure_findings WHERE rule = 'god-class'),
           fields, max(0, fields - 15)) AS amount
FROM classes WHERE fields > 0 AND file_id IN (SELECT file_id FROM core_files);
