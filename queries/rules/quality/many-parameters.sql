-- id: many-parameters
-- dimension: quality
-- severity: note
-- title: Functions with many parameters
-- unit: lines in functions
-- status: advisory
-- threshold: max_parameters = 10
-- reason: In a long argument list, two values of one type are easily swapped and the compiler does
--   not notice. Signatures that others fix are not reported: overrides, `extern "C"` and JNI
--   functions, registered kernels, which follow their operator, and one that several types or
--   backends each define. Nor is device code, which is handed its buffers and sizes one by one.
-- remedy: Gather the values that travel together into a struct with named fields.
WITH wide AS MATERIALIZED (
  SELECT path, line, role, name, qualified_name, parameters, code_lines, is_definition,
         is_override OR is_final OR is_extern AS is_dictated
  FROM symbols WHERE parameters > :max_parameters AND kind != 'macro' AND NOT is_device
)
SELECT path, line, qualified_name AS symbol,
       'takes ' || parameters || ' parameters; the limit is ' || CAST(:max_parameters AS INTEGER) AS message,
       code_lines AS amount
FROM wide
WHERE role = 'source' AND is_definition
  AND name NOT IN (SELECT name FROM wide WHERE is_definition GROUP BY name, parameters HAVING count(*) > 1)
  AND qualified_name NOT IN (SELECT qualified_name FROM wide WHERE is_dictated)
  AND name NOT IN (
    SELECT file_name(replace(implementation, '::', '/')) FROM registrations
    WHERE kind = 'kernel' AND implementation IS NOT NULL);

SELECT module, sum(lines) AS size FROM (
  SELECT module, sum(code_lines) AS lines FROM symbols
  WHERE role = 'source' AND complexity IS NOT NULL GROUP BY file_id)
GROUP BY module;
