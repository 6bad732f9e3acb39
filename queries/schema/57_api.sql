-- The headers that users of the project include; [api.md](api.md) says how they are chosen.
FACTS public_header OF revision KEY (file) VIEW public_headers (
  path = file.path, -- The header.
  spelling TEXT NOT NULL, -- What a user writes to include it, or as much of its end as is known.
  origin TEXT NOT NULL, -- declared in assay.toml, installed by the build, folder for a guess from its path, or elsewhere if it is installed outside the include path and so is no part of the API.
  file REFERENCES file NOT NULL AS file_id, -- The header.
);

FACTS api_symbol OF revision KEY (file, symbol) (
  file REFERENCES file NOT NULL, symbol INTEGER NOT NULL,
);

-- The public names that bindings give to Python, a row for each overload.
CREATE VIEW python_api AS SELECT
  b.path, -- The file that binds it.
  min(b.line) AS line, -- The line of the name.
  'python ' || b.kind AS kind, -- As in `public_api`.
  coalesce(b.owner || '.', '') || b.name AS qualified_name, -- The name after its class.
  coalesce(b.full_name, b.name) || iif(b.parameters IS NULL, '', '(' || coalesce((SELECT group_concat(iif(value ->> 1 GLOB '[*/]*' OR value ->> 0 = '', coalesce(nullif(value ->> 1, ''), '_'), coalesce(nullif(value ->> 1, '') || ': ', '') || (value ->> 0)) || coalesce(' = ' || (value ->> 2), ''), ', ') FROM json_each(b.parameters)), '') || ')') AS signature, -- The full name, with the parameters if they are known.
  b.module, -- As in `python_bindings`.
  b.full_name, -- Likewise.
  b.parameters, -- Likewise.
  b.file_id -- The file's key.
FROM python_bindings b CROSS JOIN files f USING (file_id)
WHERE f.role = 'source' AND f.purpose IN ('core', 'binding')
  AND (b.kind = 'module' OR b.name NOT GLOB '_*' OR b.name GLOB '__*__')
GROUP BY b.file_id, b.kind, b.owner, b.name, b.full_name, b.parameters;

-- What users can reach: the declarations of `public_headers` that are not private, and the names
-- that bindings give to Python.
CREATE VIEW public_api AS SELECT
  f.path, -- The file.
  s.line, -- The line of the name.
  s.kind, -- As in `symbols`; or python module, python class, python function, python method or python property.
  s.qualified_name, -- As in `symbols`; in Python, the name after its class.
  coalesce((SELECT g.signature FROM signatures g WHERE g.file_id = a.file AND g.symbol_id = a.symbol), s.name) AS signature, -- As in `signatures` or `python_api`, or just the name.
  ((s.flags >> 10) & 1) OR (a.file, s.line) IN (SELECT file_id, line FROM deprecations WHERE kind <> 'file') OR a.file IN (SELECT file_id FROM deprecations WHERE kind = 'file') AS is_deprecated, -- Whether it or its header is.
  a.file AS file_id, -- The file's key.
  a.symbol AS symbol_id, -- The symbol's key within the file; NULL in Python.
  NULL AS python_module -- The module of a Python name, if that is known.
FROM api_symbol a
CROSS JOIN file f ON f.revision_id = a.revision_id AND f.seq = a.file
CROSS JOIN symbol s ON s.blob_id = f.blob AND s.seq = a.symbol
WHERE a.revision_id = (SELECT id FROM shown_revision)
UNION ALL
SELECT path, line, kind, qualified_name, signature, 0, file_id, NULL, module FROM python_api;

-- The owners that CODEOWNERS gives each file.
FACTS code_owner OF revision VIEW code_owners (
  path = file.path, -- The owned file.
  owner TEXT NOT NULL, -- A user, a team or an address, as written.
  line INTEGER NOT NULL, -- Of the rule in CODEOWNERS.
  file REFERENCES file NOT NULL AS file_id, -- The owned file.
);

-- The tests that CMake gives to CTest, with the test files of the program that each runs.
FACTS ctest_entry OF revision VIEW ctest_entries (
  path = file.path, -- A test file.
  name TEXT, -- What `add_test` calls it; NULL if CTest gets each case of the program by its own name.
  file REFERENCES file NOT NULL AS file_id, -- The test file.
);
