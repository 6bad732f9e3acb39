-- id: untested-kernel
-- dimension: tests
-- severity: warning
-- title: Kernels, operators and passes that no test names
-- unit: registered names, weighted toward hot spots
-- needs: whole-tree
-- threshold: hot_commits = 5
-- threshold: min_named = 0.95
-- threshold: many_names = 4
-- threshold: max_calls = 3
-- reason: What is registered by name is found only at run time, so nothing but a test shows that it
--   still works. A name counts as tested by any link at all: an alias, its class or function, a
--   Python API, a file's name, or the name that it is a variant of. Gradients have their own rule.
--   A pass is judged only if its name says that it rewrites a pattern: the others, like the copies
--   that a runtime inserts, run in any test of a whole graph. Nor are examples judged, or names that
--   start with an underscore or hold a dot, which callers know by another. Calls that lead from a test
--   to the implementation count too, and a kind is judged only where tests name nearly all of it.
-- remedy: Add a test that runs it and checks its output, or remove it if nothing uses it.
CREATE TABLE scratch.judged AS
SELECT a.path, a.line, a.name, min(a.kind) AS kind, f.module, count(a.link) AS links,
       1 + (file_id IN (SELECT file_id FROM file_histories WHERE recent_commits >= :hot_commits)) AS weight
FROM registration_anchors a CROSS JOIN files f USING (file_id)
WHERE a.is_judged AND NOT a.is_gradient AND NOT a.name REGEXP '(?i)memcpy|(io|device)_?copy|^(feed|fetch)(_|$)|^_|\.'
  AND f.purpose <> 'example' AND f.status = 'indexed'
  AND (a.kind <> 'pass' OR a.name REGEXP '(?i)fus(e|ion)|elimin|fold|simplif|rewrit|merge|offline')
GROUP BY a.name;

CREATE TABLE scratch.unnamed AS
SELECT * FROM scratch.judged WHERE links = 0
  -- Where tests leave many names out, they know them by others.
  AND kind IN (SELECT kind FROM scratch.judged GROUP BY kind
               HAVING count(*) < :many_names OR avg(links > 0) >= :min_named);

CREATE TABLE scratch.sought AS
SELECT name AS subject, target FROM registered_symbols WHERE name IN (SELECT name FROM scratch.unnamed);
INCLUDE called-by-tests;

SELECT path, line, name AS symbol,
       'no test names the ' || kind || ' ' || name || ', its implementation or an alias' AS message,
       weight AS amount
FROM scratch.unnamed j
WHERE name NOT IN scratch.called
  -- A guessed macro has to show that habit by itself, however few its names.
  AND name NOT IN (
    SELECT name FROM registrations WHERE origin = 'discovered' AND macro IN (
      SELECT r.macro FROM scratch.judged t JOIN registrations r USING (name)
      GROUP BY r.macro HAVING avg(t.links > 0) < :min_named))
  -- With no profile to list aliases, a tested name for the same code in the file is taken for one.
  AND NOT EXISTS (
    SELECT 1 FROM registrations r
    WHERE r.name = j.name AND r.origin = 'discovered'
      AND (r.file_id, r.macro, coalesce(r.implementation, '')) IN (
        SELECT file_id, macro, coalesce(implementation, '') FROM registrations
        WHERE name IN (SELECT name FROM scratch.judged WHERE links > 0)));

SELECT module, sum(weight) AS size FROM scratch.judged GROUP BY module;
