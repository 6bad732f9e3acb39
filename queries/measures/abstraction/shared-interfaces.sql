-- id: shared-interfaces
-- dimension: abstraction
-- weight: 2
-- better: higher
-- title: Lines credited to interfaces with several implementations
-- unit: lines of core code
-- prior: 100000
-- step: 0.1
-- reason: Where variants stand behind one interface, a new one is added without editing its callers. An
--   abstract class with two or more classes below it stands for 1,000 lines, unless it is a god class
--   or its destructor is unsafe. Concepts and tables of function pointers are not seen.
-- remedy: Where callers choose among variants, name what those share as an interface.
SELECT file_id, line, qualified_name AS symbol, 1000 AS amount, 0 AS population
FROM classes
WHERE is_abstract AND destructor IS NOT 'public' AND file_id IN (SELECT file_id FROM core_files)
  AND (subclasses > 1 OR class_id IN (SELECT i.base_id FROM inheritance i JOIN classes d USING (class_id)
                                      WHERE d.subclasses > 0))
  AND (file_id, line) NOT IN (SELECT file_id, line FROM measure_findings WHERE rule = 'god-class')
UNION ALL
SELECT file_id, NULL, NULL, 0, code_lines FROM core_files;
