-- id: upward-include
-- dimension: architecture
-- severity: note
-- title: Includes against the main direction between the parts of a module
-- unit: includes between the parts of a module
-- threshold: min_ratio = 8
-- threshold: min_includes = 20
-- reason: When one folder of a module includes another many times and is included back a few times,
--   the code has a lower and an upper part, and those few includes tie them into a cycle.
--   Parts whose libraries link one way are in none.
-- remedy: Move what the lower folder needs into it, or the including file out of it.
CREATE TABLE scratch.pairs AS
SELECT module, source, target, count(*) AS includes FROM part_includes GROUP BY source, target;

WITH upward AS MATERIALIZED (
  SELECT up.source, up.target, up.includes, down.includes AS opposite
  FROM scratch.pairs up JOIN scratch.pairs down ON down.source = up.target AND down.target = up.source
  WHERE down.includes >= :min_includes AND down.includes >= :min_ratio * up.includes
)
SELECT i.path, i.line, i.header AS symbol,
       u.source || ' includes ' || u.target || iif(u.includes = 1, ' once', ' ' || u.includes || ' times')
         || ', against ' || u.opposite || ' includes the other way' AS message,
       file_name(i.header) AS identity, u.source || ' → ' || u.target AS cause
FROM part_includes i CROSS JOIN upward u USING (source, target)
-- The first test repeats the join, so that the view looks up only the rows that pass it.
WHERE (i.source, i.target) IN (SELECT source, target FROM upward)
  AND i.in_cycle AND i.include_id NOT IN (SELECT include_id FROM layer_violations);

SELECT module, sum(includes) AS size FROM scratch.pairs GROUP BY module;
