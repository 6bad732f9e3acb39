-- id: layer-violation
-- dimension: architecture
-- severity: error
-- title: Includes that cross a declared layer
-- unit: includes in files that a layer binds
-- reason: The project says that one part must not know the other. Each include against that makes
--   the lower part impossible to build, test or reuse alone.
-- remedy: Move what both need into the lower layer, or pass it in through an interface.
SELECT path, line, header AS symbol,
       source || ' must not include ' || target || coalesce(': ' || reason, '') AS message,
       file_name(header) AS identity
FROM layer_violations;

SELECT f.module, count(*) AS size
FROM includes i JOIN files f USING (file_id)
WHERE i.file_id IN (SELECT file_id FROM bounded_files)
GROUP BY f.module;
