-- id: hidden-names
-- dimension: architecture
-- weight: 2
-- better: higher
-- title: Functions and classes that are marked as internal
-- unit: core functions and classes that are not members
-- prior: 300
-- step: 0.05
-- reason: A module can change only what others cannot have come to use, so it must say where its
--   interface ends. A definition is internal if it is static, or lies in an unnamed namespace, or in a
--   namespace or folder with a name such as `detail`. One with a finding earns nothing.
-- remedy: Move helpers into an unnamed namespace, and what only templates need into a private one.
WITH words AS MATERIALIZED (
  SELECT '(?i)(^|::|_)(' || group_concat(n.value, '|') || ')_?::' AS pattern
  FROM settings s, json_each(s.value, '$.private_folders') n WHERE s.key = 'layout'
), defined AS (
  SELECT file_id, s.line, s.qualified_name AS symbol,
         s.is_internal OR file_id IN (SELECT file_id FROM private_headers)
           OR coalesce(s.qualified_name REGEXP (SELECT pattern FROM words), 0) AS is_hidden
  FROM core_files f CROSS JOIN symbols s USING (file_id)
  WHERE s.kind IN ('function', 'class', 'struct') AND s.is_definition AND s.access IS NULL
    AND NOT s.is_macro_head)
SELECT file_id, line, symbol, is_hidden AS amount, 1 AS population FROM defined
WHERE NOT is_hidden
   OR file_id || ' ' || symbol NOT IN (SELECT file_id || ' ' || symbol FROM measure_findings
                                      WHERE file_id NOT NULL AND symbol NOT NULL);
