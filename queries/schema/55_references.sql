-- A tree has a million uses of names, so one row holds all that one file makes of one symbol:
-- `places` is a JSON object from each line to the `symbol_id` around it. A referent's line is kept
-- apart, so that moving a declaration changes no row of its users.

-- `overload` counts its namesakes before it in the file; NULL stands for any of them.
FACTS referent OF revision (
  qualified_name TEXT NOT NULL, kind TEXT NOT NULL, overload INTEGER, file REFERENCES file NOT NULL,
);
CREATE INDEX IF NOT EXISTS referent_by_name ON referent (qualified_name, revision_id);

FACTS referent_line OF revision KEY (referent) (
  referent REFERENCES referent NOT NULL, line INTEGER NOT NULL,
);

-- `how` holds UseKind of src/resolve/symbols/symbol_graph.h.
FACTS usage OF revision KEY (file, seq) (
  file REFERENCES file NOT NULL, referent REFERENCES referent NOT NULL, how INTEGER NOT NULL, places TEXT NOT NULL,
);
CREATE INDEX IF NOT EXISTS usage_by_referent ON usage (referent, revision_id);

FACTS open_usage OF revision KEY (file, seq) (
  file REFERENCES file NOT NULL, name TEXT NOT NULL, reason TEXT NOT NULL, places TEXT NOT NULL,
);
CREATE INDEX IF NOT EXISTS open_usage_by_name ON open_usage (name, revision_id);

FACTS namesake OF revision KEY (name) (
  name TEXT NOT NULL, count INTEGER NOT NULL, candidates TEXT NOT NULL,
);

-- Definitions whose first declaration has another qualified name, as after `using namespace`.
FACTS requalified OF revision KEY (file, symbol) (
  file REFERENCES file NOT NULL, symbol INTEGER NOT NULL, qualified_name TEXT NOT NULL,
);

FACTS overriding OF revision (
  file REFERENCES file NOT NULL, symbol INTEGER NOT NULL, referent REFERENCES referent NOT NULL,
);

-- The uses that tokens resolve, at least to a name, in files that libclang did not parse. It has the
-- columns of `symbol_references`, and unlike that view it stays fast in a recursive query.
CREATE VIEW token_references AS SELECT
  f.path, -- The file of the use.
  CAST(p.key AS INTEGER) AS line, -- Its line.
  iif(u.how = 5, (SELECT coalesce(y.scope || '.', '') || y.name FROM python_symbol y WHERE y.blob_id = f.blob AND y.seq = p.value), (SELECT s.qualified_name FROM symbol s WHERE s.blob_id = f.blob AND s.seq = p.value)) AS symbol, -- The symbol around it.
  r.qualified_name AS target, -- The qualified name of what is used.
  r.kind, -- The target's kind.
  (SELECT t.path FROM file t WHERE t.revision_id = r.revision_id AND t.seq = r.file) AS target_path, -- The target's file.
  (SELECT l.line FROM referent_line l WHERE l.revision_id = r.revision_id AND l.referent = r.seq AND r.overload NOT NULL) AS target_line, -- NULL if it may be any overload of that name.
  u.file AS file_id, -- The key of `path`.
  CASE u.how WHEN 0 THEN 'call' WHEN 1 THEN 'address' WHEN 2 THEN 'type' WHEN 3 THEN 'value' WHEN 4 THEN 'macro' ELSE 'binding' END AS use, -- How it is used.
  iif(u.how = 5, NULL, coalesce((SELECT q.qualified_name FROM requalified q WHERE q.revision_id = u.revision_id AND q.file = u.file AND q.symbol = p.value), (SELECT s.qualified_name FROM symbol s WHERE s.blob_id = f.blob AND s.seq = p.value))) AS user, -- `symbol` by the name that it has as a target.
  nullif(p.value, -1) AS symbol_id -- The key of `symbol` within the file.
FROM usage u
JOIN referent r ON r.revision_id = u.revision_id AND r.seq = u.referent
JOIN file f ON f.revision_id = u.revision_id AND f.seq = u.file
CROSS JOIN json_each(u.places) p
WHERE u.revision_id = (SELECT id FROM shown_revision) AND f.tier IS NOT 'precise';

-- The uses in files that libclang parsed, with `--compile-commands`.
CREATE VIEW precise_references AS SELECT
  f.path, -- The file of the use.
  r.line, -- Its line.
  r.user AS symbol, -- The function or class around it.
  r.target, -- The qualified name of what is used.
  r.kind, -- The target's kind.
  (SELECT t.path FROM file t WHERE t.revision_id = r.revision_id AND t.seq = r.target_file) AS target_path, -- The target's file.
  r.target_line, -- The line there.
  r.file AS file_id, -- The key of `path`.
  CASE WHEN r.kind IN ('function', 'method') THEN 'call' WHEN r.kind IN ('variable', 'field', 'enumerator') THEN 'value' ELSE 'type' END AS use, -- Taking an address counts as a call.
  r.user -- The same as `symbol`.
FROM symbol_reference r JOIN file f ON f.revision_id = r.revision_id AND f.seq = r.file
WHERE r.revision_id = (SELECT id FROM shown_revision);

-- Resolved uses of the functions, types, variables and macros that the tree declares, once for each
-- line. A name with no row here may still be in `unresolved_references`.
CREATE VIEW symbol_references AS SELECT
  path, -- The file of the use.
  line, -- Its line.
  symbol, -- The qualified name of the function, class, variable or macro around it.
  target, -- The qualified name of what is used.
  kind, -- The target's kind, as in `symbols`.
  target_path, -- The file of the target's first declaration; from tokens, of a class's definition.
  target_line, -- The line there; it tells overloads apart.
  file_id, -- The key of `path`.
  use, -- call, address, type, value, macro, or binding for a use in Python.
  user -- `symbol` by the name that it has as a `target`, which differs after `using namespace`. NULL in Python.
FROM token_references WHERE target_line NOT NULL
UNION ALL
SELECT * FROM precise_references;

-- The rows of `unresolved_references` whose reason is not overloads. Unlike that view, it stays
-- fast in a join.
CREATE VIEW open_references AS SELECT
  f.path, -- The file of the use.
  CAST(p.key AS INTEGER) AS line, -- Its line.
  (SELECT s.qualified_name FROM symbol s WHERE s.blob_id = f.blob AND s.seq = p.value) AS symbol, -- The symbol around it.
  o.name, -- The name, without qualifiers.
  o.reason, -- As in `unresolved_references`.
  coalesce((SELECT n.candidates FROM namesake n WHERE n.revision_id = o.revision_id AND n.name = o.name), '[]') AS candidates, -- A JSON array of the first 20 qualified names that it may mean.
  coalesce((SELECT n.count FROM namesake n WHERE n.revision_id = o.revision_id AND n.name = o.name), 0) AS candidate_count, -- How many there are.
  o.file AS file_id -- The key of `path`.
FROM open_usage o
JOIN file f ON f.revision_id = o.revision_id AND f.seq = o.file
CROSS JOIN json_each(o.places) p
WHERE o.revision_id = (SELECT id FROM shown_revision) AND f.tier IS NOT 'precise';

-- Uses of a name that some function of the tree has, where tokens cannot tell which is meant, if any.
CREATE VIEW unresolved_references AS SELECT
  path, -- The file of the use.
  line, -- Its line.
  symbol, -- The symbol around it.
  name, -- The name, without qualifiers.
  reason, -- receiver (its type is unknown), dependent (on a template's or a macro's parameter), undeclared (not in scope), arguments (no overload takes them), ambiguous, limit, or overloads (of one qualified name).
  candidates, -- A JSON array of the first 20 qualified names that it may mean.
  candidate_count, -- How many there are.
  file_id -- The key of `path`.
FROM open_references
UNION ALL
SELECT f.path, CAST(p.key AS INTEGER),
  (SELECT s.qualified_name FROM symbol s WHERE s.blob_id = f.blob AND s.seq = p.value),
  substr(r.qualified_name, length(rtrim(r.qualified_name, replace(r.qualified_name, ':', ''))) + 1),
  'overloads', json_array(r.qualified_name), 1, u.file
FROM referent r
CROSS JOIN usage u ON u.revision_id = r.revision_id AND u.referent = r.seq
JOIN file f ON f.revision_id = u.revision_id AND f.seq = u.file
CROSS JOIN json_each(u.places) p
WHERE r.revision_id = (SELECT id FROM shown_revision) AND r.overload IS NULL AND f.tier = 'tokens';

-- Each method with the virtual methods that it directly overrides.
CREATE VIEW overrides AS SELECT
  f.path, -- The file that declares the method.
  s.line, -- The line of its name.
  CAST(coalesce((SELECT q.qualified_name FROM requalified q WHERE q.revision_id = o.revision_id AND q.file = o.file AND q.symbol = o.symbol), s.qualified_name) AS TEXT) AS method, -- Its qualified name.
  r.qualified_name AS overridden, -- The qualified name of the base's method.
  t.path AS overridden_path, -- The file that declares that one; NULL outside the tree, which only `--compile-commands` sees.
  l.line AS overridden_line, -- The line there.
  o.file AS file_id -- The key of `path`.
FROM overriding o
CROSS JOIN file f ON f.revision_id = o.revision_id AND f.seq = o.file
CROSS JOIN symbol s ON s.blob_id = f.blob AND s.seq = o.symbol
CROSS JOIN referent r ON r.revision_id = o.revision_id AND r.seq = o.referent
CROSS JOIN referent_line l ON l.revision_id = o.revision_id AND l.referent = o.referent
CROSS JOIN file t ON t.revision_id = o.revision_id AND t.seq = r.file
WHERE o.revision_id = (SELECT id FROM shown_revision) AND f.tier = 'tokens'
UNION ALL
SELECT f.path, o.line, o.method, o.overridden, t.path, o.overridden_line, o.file
FROM override o
JOIN file f ON f.revision_id = o.revision_id AND f.seq = o.file
LEFT JOIN file t ON t.revision_id = o.revision_id AND t.seq = o.overridden_file
WHERE o.revision_id = (SELECT id FROM shown_revision);

-- The names that pybind11, nanobind or a PyMethodDef give to Python, a row for each target.
FACTS python_binding OF revision VIEW python_bindings (
  path = file.path, -- The file that binds it.
  line INTEGER NOT NULL, -- The line of the name.
  kind TEXT NOT NULL, -- module, class, function, method or property.
  owner TEXT, -- The Python class of a method or a property, if that is known.
  name TEXT NOT NULL, -- Its name in Python.
  target = referent.qualified_name, -- What is bound, or a function that the bound lambda calls; NULL if none is resolved.
  file REFERENCES file NOT NULL AS file_id, -- The key of `path`.
  referent REFERENCES referent,
  module TEXT, -- The extension module or submodule that it is in, if that is known.
  full_name TEXT, -- The name after as much of its module and classes as is known.
  parameters TEXT, -- A JSON array of [C++ type, keyword] or [C++ type, keyword, default], without `self`; NULL if they are not known.
);

-- The symbols that test code uses, or that Python can call and so a Python test may.
CREATE VIEW test_entries AS SELECT
  r.qualified_name AS target -- The qualified name.
FROM file f CROSS JOIN usage u ON u.revision_id = f.revision_id AND u.file = f.seq
CROSS JOIN referent r ON r.revision_id = u.revision_id AND r.seq = u.referent
WHERE f.revision_id = (SELECT id FROM shown_revision) AND f.role = 'test'
UNION
SELECT target FROM precise_references WHERE file_id IN (SELECT file_id FROM files WHERE role = 'test')
UNION
SELECT target FROM python_bindings
WHERE target NOT NULL AND EXISTS (SELECT 1 FROM tests WHERE framework IN ('pytest', 'unittest'));
