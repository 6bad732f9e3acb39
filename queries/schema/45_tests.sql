-- Links are many, so they hold only numbers: the `seq` of a target, a test and a kind.
FACTS test_link OF revision (
  target REFERENCES test_target NOT NULL, test REFERENCES test, file REFERENCES file NOT NULL,
  line INTEGER NOT NULL, kind REFERENCES test_link_kind NOT NULL,
);

FACTS test_link_kind OF revision UNSHARED (
  name TEXT NOT NULL, strength INTEGER NOT NULL,
);

-- Test cases in C++ and Python. A Python method has a row for each class that runs it.
FACTS test OF revision VIEW tests CROSS (
  path = file.path, -- The file.
  line INTEGER NOT NULL, -- Where it starts; for an inherited test, where the inheriting class does.
  end_line INTEGER NOT NULL, -- Where that ends.
  name TEXT NOT NULL, -- The test's name or title.
  suite TEXT, -- Its suite, fixture or class.
  framework TEXT, -- googletest, catch2, doctest, boost, unittest, pytest, program for a `main`, or other for the project's own harness.
  assertions INTEGER, -- Its own and its helpers'. NULL if none is seen but something that it calls may assert.
  skip TEXT, -- NULL, or a `kind` of `test_skips`; overridden for an empty method that replaces a base's.
  needs TEXT, -- The devices without which it checks nothing, as a JSON array.
  devices TEXT, -- The devices that it runs on, as a JSON array.
  checks_gradient INTEGER NOT NULL, -- Whether it or a helper checks or computes a gradient.
  is_inherited INTEGER NOT NULL, -- Whether a base class defines it.
  is_empty INTEGER NOT NULL, -- Whether its body does nothing.
  only_runs INTEGER NOT NULL, -- Whether it only has to compile or finish: a comment says so, it calls nothing, or in Python it returns its result.
  qualified_name = coalesce(test.suite || '.', '') || test.name, -- The suite and the name.
  file REFERENCES file NOT NULL AS file_id, -- Joins `files`.
  test_id = test.seq, -- A key within the revision.
);

-- The marks that keep tests from running.
FACTS test_skip OF revision VIEW test_skips CROSS (
  path = file.path, -- The file.
  line INTEGER NOT NULL, -- Of the mark.
  symbol TEXT NOT NULL, -- The test or class that has it.
  kind TEXT NOT NULL, -- always, device, conditional, hidden, expected failure, or gradient for a waived gradient check.
  marker TEXT, -- The decorator, call, prefix or tag.
  reason TEXT, -- The reason that a decorator gives.
  tests INTEGER NOT NULL, -- How many rows of `tests` it applies to.
  file REFERENCES file NOT NULL AS file_id, -- Joins `files`.
);

-- The tolerances that test files give as literal numbers.
FACTS tolerance OF revision VIEW tolerances CROSS (
  path = file.path, -- The file.
  line INTEGER NOT NULL, -- Of the number.
  symbol TEXT, -- The test or function around it.
  name TEXT NOT NULL, -- The keyword or variable that is set; for a positional argument, the callee.
  callee TEXT, -- The call that it is passed to, or NULL for an assignment or a default.
  kind TEXT, -- relative or absolute.
  value REAL, -- A percentage is given as a fraction.
  context TEXT, -- NULL, statistical or reduced precision: why it may have to be loose.
  file REFERENCES file NOT NULL AS file_id, -- Joins `files`.
);

-- The statements of Python tests that compare and throw the answer away.
FACTS dropped_comparison OF revision VIEW dropped_comparisons CROSS (
  path = file.path, -- The file.
  line INTEGER NOT NULL, -- Of the first such statement in the function.
  symbol TEXT NOT NULL, -- The test or helper around it.
  comparison TEXT NOT NULL, -- The function that is called, or `==`.
  file REFERENCES file NOT NULL AS file_id, -- Joins `files`.
);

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
FACTS test_target OF revision VIEW registration_anchors CROSS (
  kind TEXT, -- kernel, operator, pass and so on.
  name TEXT, -- The registered name.
  path = file.path, -- Where it is first registered.
  line INTEGER NOT NULL, -- The line there.
  link = link.name, -- The kind of its strongest link, or NULL if it has none.
  strength = link.strength, -- Of that link, from 3 down to 1.
  test_path = test_file.path, -- A test with that link.
  test_line INTEGER, -- The line there.
  tests INTEGER NOT NULL, -- How many tests have a link of strength 2 or 3.
  devices TEXT, -- The devices that its tests run on, as a JSON array.
  missing_devices TEXT, -- Those that it is registered for and not tested on; NULL if none or unknown.
  own_missing_devices TEXT, -- The default devices that it has and the tests that declare it leave out.
  checks_gradient INTEGER NOT NULL, -- Whether any of its tests checks a gradient.
  is_gradient INTEGER NOT NULL, -- Whether its name is that of a gradient.
  is_judged INTEGER NOT NULL, -- Whether a missing link would be a finding; [tests.md](tests.md) says when not.
  forward REFERENCES test_target AS forward_id, -- For a gradient, the `anchor_id` of what it is the gradient of.
  file REFERENCES file NOT NULL AS file_id, -- Joins `files`.
  anchor_id = test_target.seq, -- A key within the revision.
  link REFERENCES test_link_kind, test_file REFERENCES file,
) WHERE test_target.kind <> 'symbol';

FACTS registered_symbol OF revision (
  anchor REFERENCES test_target NOT NULL, symbol REFERENCES test_target NOT NULL,
);

-- The functions and classes that run under each registered name. A test of the name reaches them.
CREATE VIEW registered_symbols AS SELECT
  a.kind, -- As in `registrations`.
  a.name, -- The registered name.
  s.name AS target, -- The qualified name of the function or class.
  f.path AS target_path, -- The file of its first declaration.
  s.line AS target_line, -- The line there.
  r.anchor AS anchor_id -- Joins `registration_anchors`.
FROM registered_symbol r
CROSS JOIN test_target a ON a.revision_id = r.revision_id AND a.seq = r.anchor
CROSS JOIN test_target s ON s.revision_id = r.revision_id AND s.seq = r.symbol
CROSS JOIN file f ON f.revision_id = r.revision_id AND f.seq = s.file
WHERE r.revision_id = (SELECT id FROM shown_revision);

-- Each C-family source file, with the best sign that a test exercises it.
FACTS source_anchor OF revision VIEW source_anchors CROSS (
  path = file.path, -- The source file.
  kind TEXT, -- Which sign, as [tests.md](tests.md) lists them; NULL if there is none.
  test_path = test_file.path, -- The test file that gives the sign.
  class TEXT, -- The file's class with the most public methods.
  class_line INTEGER, -- Where that is defined.
  methods INTEGER NOT NULL, -- How many it has, without constructors, destructors and pure virtuals.
  exposure TEXT, -- public under `include`; internal if named so or reached through a base class; else shared.
  is_reached INTEGER NOT NULL, -- Whether it has a sign, or includes lead to it from a file that has.
  file REFERENCES file NOT NULL AS file_id, -- Joins `files`.
  test_file REFERENCES file,
);

-- Kernels whose implementation, in a file of the same stem, only refuses or hands the work on.
CREATE VIEW stub_kernels AS SELECT
  r.name, -- The registered name.
  r.device, -- As in `registrations`.
  r.registration_id -- Joins `registrations`.
FROM (SELECT *, rtrim(path, replace(path, '.', '')) AS up_to_extension,
             substr(implementation, 1, instr(implementation || '<', '<') - 1) AS plain
      FROM registrations WHERE kind IN ('kernel', 'stub')) r
WHERE r.kind = 'stub' OR 1 = (
  SELECT sum(s.statements) FROM file f CROSS JOIN symbol s ON s.blob_id = f.blob
  WHERE f.revision_id = (SELECT id FROM shown_revision) AND s.complexity IS NOT NULL
    AND f.path BETWEEN r.up_to_extension AND r.up_to_extension || '~'
    AND instr('::' || s.qualified_name || '::',
              '::' || substr(r.plain, length(rtrim(r.plain, replace(r.plain, ':', ''))) + 1) || '::'));
