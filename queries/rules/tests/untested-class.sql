-- id: untested-class
-- dimension: tests
-- severity: warning
-- title: Public classes that no test names
-- unit: public classes, weighted toward hubs and hot spots
-- needs: whole-tree
-- threshold: min_methods = 5
-- threshold: min_includers = 5
-- threshold: hub_includers = 20
-- threshold: hot_commits = 5
-- reason: A class that several files build on, and that tests reach only by accident, breaks far from
--   where the fault shows. Judged is the main class of each header that is under `include`, or that is
--   widely included and implements no interface. Any test that includes the header, is named after
--   it, or names anything in it or a subclass clears it.
-- remedy: Add a test that includes the header and checks the class's public methods.
WITH classes AS (
  SELECT a.*, f.module, m.fan_in,
         1 + (m.fan_in >= :hub_includers)
           + (file_id IN (SELECT file_id FROM file_histories WHERE recent_commits >= :hot_commits)) AS weight
  FROM source_anchors a CROSS JOIN files f USING (file_id) CROSS JOIN file_metrics m USING (file_id)
  WHERE a.methods >= :min_methods AND f.is_header
    AND (a.path REGEXP '(^|/)(include|inc)/' OR (m.fan_in >= :min_includers AND NOT a.has_base))
    AND NOT (a.path || '/' || a.class) REGEXP '(?i)(^|[/:_])(details?|internal|impl|private)[/:_.]|Impl$')
SELECT path, class_line AS line, class AS symbol,
       'no test includes its header or names it; it has ' || methods || ' public methods, and '
         || fan_in || iif(fan_in = 1, ' file includes it', ' files include it') AS message,
       weight AS amount
FROM classes WHERE kind IS NULL;

WITH classes AS (
  SELECT a.*, f.module, m.fan_in,
         1 + (m.fan_in >= :hub_includers)
           + (file_id IN (SELECT file_id FROM file_histories WHERE recent_commits >= :hot_commits)) AS weight
  FROM source_anchors a CROSS JOIN files f USING (file_id) CROSS JOIN file_metrics m USING (file_id)
  WHERE a.methods >= :min_methods AND f.is_header
    AND (a.path REGEXP '(^|/)(include|inc)/' OR (m.fan_in >= :min_includers AND NOT a.has_base))
    AND NOT (a.path || '/' || a.class) REGEXP '(?i)(^|[/:_])(details?|internal|impl|private)[/:_.]|Impl$')
SELECT module, sum(weight) AS size FROM classes GROUP BY module;
