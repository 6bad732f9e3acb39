CREATE TABLE IF NOT EXISTS test (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file INTEGER NOT NULL, line INTEGER NOT NULL, end_line INTEGER NOT NULL, name TEXT NOT NULL,
  suite TEXT, framework TEXT, assertions INTEGER, skip TEXT, needs TEXT, devices TEXT,
  checks_gradient INTEGER NOT NULL, is_inherited INTEGER NOT NULL, is_empty INTEGER NOT NULL,
  only_runs INTEGER NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS test_skip (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file INTEGER NOT NULL, line INTEGER NOT NULL, symbol TEXT NOT NULL, kind TEXT NOT NULL,
  marker TEXT, reason TEXT, tests INTEGER NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS tolerance (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file INTEGER NOT NULL, line INTEGER NOT NULL, symbol TEXT, name TEXT NOT NULL, callee TEXT,
  kind TEXT, value REAL, context TEXT,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

-- Links are many, so they hold only numbers: the `seq` of a target, a test and a kind.
CREATE TABLE IF NOT EXISTS test_link (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  target INTEGER NOT NULL, test INTEGER, file INTEGER NOT NULL, line INTEGER NOT NULL,
  kind INTEGER NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS test_link_kind (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL, name TEXT NOT NULL, strength INTEGER NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS test_target (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  kind TEXT, name TEXT, file INTEGER NOT NULL, line INTEGER NOT NULL,
  link INTEGER, test_file INTEGER, test_line INTEGER, tests INTEGER NOT NULL, devices TEXT,
  missing_devices TEXT, own_missing_devices TEXT, checks_gradient INTEGER NOT NULL,
  is_gradient INTEGER NOT NULL, forward INTEGER, is_judged INTEGER NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS source_anchor (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file INTEGER NOT NULL, kind TEXT, test_file INTEGER, class TEXT, class_line INTEGER,
  methods INTEGER NOT NULL, exposure TEXT, is_reached INTEGER NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

-- Test cases in C++ and Python. A Python method has a row for each class that runs it.
CREATE VIEW tests AS SELECT
  f.path, -- The file.
  t.line, -- Where it starts; for an inherited test, where the inheriting class does.
  t.end_line, -- Where that ends.
  t.name, -- The test's name or title.
  t.suite, -- Its suite, fixture or class.
  t.framework, -- googletest, catch2, doctest, boost, unittest, pytest, or other for an unknown macro.
  t.assertions, -- Its own and its helpers'. NULL if none is seen but something that it calls may assert.
  t.skip, -- NULL, or a `kind` of `test_skips`; overridden for an empty method that replaces a base's.
  t.needs, -- The devices without which it checks nothing, as a JSON array.
  t.devices, -- The devices that it runs on, as a JSON array.
  t.checks_gradient, -- Whether it or a helper checks or computes a gradient.
  t.is_inherited, -- Whether a base class defines it.
  t.is_empty, -- Whether its body does nothing.
  t.only_runs, -- Whether it only has to compile or finish: a comment says so, or it calls nothing.
  coalesce(t.suite || '.', '') || t.name AS qualified_name, -- The suite and the name.
  t.file AS file_id, -- Joins `files`.
  t.seq AS test_id -- A key within the revision.
FROM test t CROSS JOIN files f ON f.file_id = t.file
WHERE t.revision_id = (SELECT id FROM shown_revision);

-- The marks that keep tests from running.
CREATE VIEW test_skips AS SELECT
  f.path, -- The file.
  s.line, -- Of the mark.
  s.symbol, -- The test or class that has it.
  s.kind, -- always, device, conditional, hidden, expected failure, or gradient for a waived gradient check.
  s.marker, -- The decorator, call, prefix or tag.
  s.reason, -- The reason that a decorator gives.
  s.tests, -- How many rows of `tests` it applies to.
  s.file AS file_id -- Joins `files`.
FROM test_skip s CROSS JOIN files f ON f.file_id = s.file
WHERE s.revision_id = (SELECT id FROM shown_revision);

-- The tolerances that test files give as literal numbers.
CREATE VIEW tolerances AS SELECT
  f.path, -- The file.
  t.line, -- Of the number.
  t.symbol, -- The test or function around it.
  t.name, -- The keyword or variable that is set; for a positional argument, the callee.
  t.callee, -- The call that it is passed to, or NULL for an assignment or a default.
  t.kind, -- relative or absolute.
  t.value, -- A percentage is given as a fraction.
  t.context, -- NULL, statistical or reduced precision: why it may have to be loose.
  t.file AS file_id -- Joins `files`.
FROM tolerance t CROSS JOIN files f ON f.file_id = t.file
WHERE t.revision_id = (SELECT id FROM shown_revision);

-- What each test exercises. Incidental links are kept for the first 20 files of a target.
CREATE VIEW test_links AS SELECT
  f.path, -- The test's file.
  l.line, -- The test's line.
  coalesce(t.suite || '.', '') || t.name AS test, -- NULL for a link from the file as a whole.
  g.kind AS target_kind, -- symbol, or the `kind` of a registration.
  g.name AS target, -- A qualified name, or a registered one.
  k.name AS kind, -- How the link was found; [tests.md](tests.md) lists the kinds.
  k.strength, -- 3 if the test is about the target, 2 if it uses it, 1 if it may.
  d.path AS target_path, -- Where the target is declared, or first registered.
  g.line AS target_line, -- The line there.
  l.test AS test_id, -- Joins `tests`.
  l.file AS file_id -- Joins `files`.
FROM test_link l
CROSS JOIN test_target g ON g.revision_id = l.revision_id AND g.seq = l.target
CROSS JOIN test_link_kind k ON k.revision_id = l.revision_id AND k.seq = l.kind
CROSS JOIN files f ON f.file_id = l.file
CROSS JOIN files d ON d.file_id = g.file
LEFT JOIN test t ON t.revision_id = l.revision_id AND t.seq = l.test
WHERE l.revision_id = (SELECT id FROM shown_revision);

-- Each registered name of each kind, with the sum of its links to tests.
CREATE VIEW registration_anchors AS SELECT
  g.kind, -- kernel, operator, pass and so on.
  g.name, -- The registered name.
  f.path, -- Where it is first registered.
  g.line, -- The line there.
  k.name AS link, -- The kind of its strongest link, or NULL if it has none.
  k.strength, -- Of that link, from 3 down to 1.
  w.path AS test_path, -- A test with that link.
  g.test_line, -- The line there.
  g.tests, -- How many tests have a link of strength 2 or 3.
  g.devices, -- The devices that its tests run on, as a JSON array.
  g.missing_devices, -- Those that it is registered for and not tested on; NULL if none or unknown.
  g.own_missing_devices, -- The default devices that it has and the tests that declare it leave out.
  g.checks_gradient, -- Whether any of its tests checks a gradient.
  g.is_gradient, -- Whether its name is that of a gradient.
  g.is_judged, -- Whether a missing link would be a finding; [tests.md](tests.md) says when not.
  g.forward AS forward_id, -- For a gradient, the `anchor_id` of what it is the gradient of.
  g.file AS file_id, -- Joins `files`.
  g.seq AS anchor_id -- A key within the revision.
FROM test_target g CROSS JOIN files f ON f.file_id = g.file
LEFT JOIN test_link_kind k ON k.revision_id = g.revision_id AND k.seq = g.link
LEFT JOIN file w ON w.revision_id = g.revision_id AND w.seq = g.test_file
WHERE g.revision_id = (SELECT id FROM shown_revision) AND g.kind <> 'symbol';

-- Each C-family source file, with the best sign that a test exercises it.
CREATE VIEW source_anchors AS SELECT
  f.path, -- The source file.
  a.kind, -- Which sign, as [tests.md](tests.md) lists them; NULL if there is none.
  w.path AS test_path, -- The test file that gives the sign.
  a.class, -- The file's class with the most public methods.
  a.class_line, -- Where that is defined.
  a.methods, -- How many it has, without constructors, destructors and pure virtuals.
  a.exposure, -- public under `include`; internal if named so or reached through a base class; else shared.
  a.is_reached, -- Whether it has a sign, or includes lead to it from a file that has.
  a.file AS file_id -- Joins `files`.
FROM source_anchor a CROSS JOIN files f ON f.file_id = a.file
LEFT JOIN file w ON w.revision_id = a.revision_id AND w.seq = a.test_file
WHERE a.revision_id = (SELECT id FROM shown_revision);

-- Kernels whose implementation, in a file of the same stem, only refuses or hands the work on.
CREATE VIEW stub_kernels AS SELECT
  r.name, -- The registered name.
  r.device, -- As in `registrations`.
  r.registration_id -- Joins `registrations`.
FROM (SELECT *, rtrim(path, replace(path, '.', '')) AS up_to_extension,
             substr(implementation, 1, instr(implementation || '<', '<') - 1) AS plain
      FROM registrations WHERE kind = 'kernel') r
WHERE 1 = (
  SELECT sum(s.statements) FROM file f CROSS JOIN symbol s ON s.blob_id = f.blob
  WHERE f.revision_id = (SELECT id FROM shown_revision) AND s.complexity IS NOT NULL
    AND f.path BETWEEN r.up_to_extension AND r.up_to_extension || '~'
    AND instr('::' || s.qualified_name || '::',
              '::' || substr(r.plain, length(rtrim(r.plain, replace(r.plain, ':', ''))) + 1) || '::'));
