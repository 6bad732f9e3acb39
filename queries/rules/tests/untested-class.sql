-- id: untested-class
-- dimension: tests
-- severity: note
-- status: hidden
-- title: Public classes that no test names
-- unit: public classes, weighted toward hubs and hot spots
-- needs: whole-tree
-- threshold: min_methods = 5
-- threshold: min_includers = 5
-- threshold: hub_includers = 20
-- threshold: hot_commits = 5
-- threshold: many_classes = 20
-- threshold: min_reached = 0.75
-- threshold: max_calls = 3
-- reason: A class that several files build on, and that no test leads to, breaks far from
--   where the fault shows. Judged is the main class of each header that is under `include`, or that is
--   widely included and implements no interface. Any test that includes the header, is named after
--   it, or names anything in it or a subclass clears it, as do includes or calls that lead to
--   it from tested code. Fakes, mocks and examples are not judged.
-- remedy: Add a test that includes the header and checks the class's public methods.
CREATE TABLE scratch.judged AS
SELECT a.path, a.class_line, a.class, a.is_reached, a.methods, m.fan_in, f.module,
       1 + (m.fan_in >= :hub_includers)
         + (file_id IN (SELECT file_id FROM file_histories WHERE recent_commits >= :hot_commits)) AS weight
FROM source_anchors a CROSS JOIN files f USING (file_id) CROSS JOIN file_metrics m USING (file_id)
WHERE a.methods >= :min_methods
  AND f.purpose = 'core'
  AND (a.exposure = 'public' OR (a.exposure = 'shared' AND m.fan_in >= :min_includers))
  AND NOT a.path REGEXP '(?i)(^|[/_])(fake|mock|stub|dummy)s?[/_.]';

CREATE TABLE scratch.unreached AS
SELECT * FROM scratch.judged WHERE NOT is_reached
  -- Where much seems untested, the tests reach it in a way that is not understood, as by a program.
  AND (SELECT count(*) < :many_classes OR avg(is_reached) >= :min_reached FROM scratch.judged)
  AND (SELECT count(*) < 2 * :many_classes OR avg(is_reached) >= :min_reached
       FROM source_anchors JOIN files USING (file_id) WHERE purpose = 'core');

CREATE TABLE scratch.sought AS
SELECT class AS subject, class AS target FROM scratch.unreached;
INCLUDE called-by-tests;

SELECT path, class_line AS line, class AS symbol,
       'has no test that names it or leads to its header; it has ' || methods || ' public methods, and '
         || fan_in || iif(fan_in = 1, ' file includes it', ' files include it') AS message,
       weight AS amount
FROM scratch.unreached
WHERE class NOT IN scratch.called;

SELECT module, sum(weight) AS size FROM scratch.judged GROUP BY module;
