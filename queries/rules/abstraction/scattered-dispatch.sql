-- id: scattered-dispatch
-- dimension: abstraction
-- severity: note
-- title: Branches on device or type that many files repeat
-- unit: lines of code
-- status: hidden
-- threshold: min_files = 5
-- threshold: max_type_codes = 12
-- reason: When many functions each switch on the device or the type, a new one means finding and
--   editing them all, and a missed branch fails only at run time.
-- remedy: Choose once, through a virtual interface, a registry or one visitor, and keep each case's
--   code together.

-- The bare columns are those of the function's first such branch.
SELECT path, min(line) AS line, symbol,
       'has ' || iif(form = 'switch', 'a ', 'an ') || form || ' on ' || axis || ' (cases include ' || cases || '); about ' || (spread - 1)
         || ' other files branch on such cases too' AS message,
       'dispatch on ' || axis AS cause
FROM dispatches WHERE spread >= :min_files AND NOT is_central
  -- A switch over very many codes is a visitor: an interpreter, or a pass over a graph.
  AND (axis <> 'type code' OR arms <= :max_type_codes)
GROUP BY file_id, symbol;

SELECT module, sum(code_lines) AS size
FROM files WHERE role = 'source' AND code_lines > 0 GROUP BY module;
