FACTS operator_folder OF revision (
  folder TEXT NOT NULL, name TEXT, has_framework INTEGER NOT NULL, path TEXT NOT NULL,
  line INTEGER NOT NULL, symbol TEXT NOT NULL,
);

-- What the operators' designs say.
FACTS operator_claim OF revision VIEW operator_claims (
  operator_id REFERENCES operator_folder NOT NULL, -- Joins `operator_folders`.
  kind TEXT NOT NULL, -- parameter, dtype, format, default, unit, pipeline, requires, forbids, constant, tolerance and so on.
  subject TEXT, -- The parameter, name or dtype that it is about.
  value TEXT, -- What is claimed. `*` stands for the rest of a list that is not complete.
  qualifier TEXT, -- For a parameter, how it was paired with the code's; for its traits, its role; `block` for a claims block.
  slot INTEGER, -- The same number for the same parameter, in the design and in every layer.
  is_firm INTEGER NOT NULL, -- 0 if the wording is conditional or the pairing a guess. Only a firm claim can be violated.
  path TEXT NOT NULL, -- The design.
  line INTEGER NOT NULL, -- Where it says so.
  text TEXT, -- Its own words.
  claim_id = operator_claim.seq, -- A key within the revision.
);
CREATE INDEX IF NOT EXISTS operator_claim_by_kind
  ON operator_claim (revision_id, kind, operator_id, slot, value);

-- What the operators' code does.
FACTS operator_fact OF revision VIEW operator_facts (
  operator_id REFERENCES operator_folder NOT NULL, -- Joins `operator_folders`.
  kind TEXT NOT NULL, -- parameter, dtype, dtype_gate, buffers, copy_out, scalar_loop, fixed_rank, tolerance and so on.
  subject TEXT, -- The parameter or name that it is about.
  value TEXT, -- What was found. `*` stands for what could not be resolved.
  qualifier TEXT, -- A detail that depends on the kind, such as a parameter's position.
  slot INTEGER, -- As in `operator_claims`.
  layer TEXT, -- definition, prototype, cpu, api, host, kernel, graph, test, build or design.
  path TEXT NOT NULL, -- The file.
  line INTEGER NOT NULL, -- The line.
  symbol TEXT, -- The function or class around it.
  fact_id = operator_fact.seq, -- A key within the revision.
);
CREATE INDEX IF NOT EXISTS operator_fact_by_kind
  ON operator_fact (revision_id, kind, operator_id, slot, value, layer);

-- The folders that hold an operator.
CREATE VIEW operator_folders AS SELECT
  folder AS operator, -- `.` for the root.
  name, -- As it is registered, else the folder's name.
  has_framework, -- 0 if no profile knows its code, so that only a claims block can be checked.
  path, -- The file of its definition, or else of its entry.
  line, -- The line in that file.
  symbol, -- What stands there.
  EXISTS (SELECT 1 FROM operator_claims c WHERE c.operator_id = o.seq AND c.kind = 'design')
    AS has_design, -- Whether a design was read.
  EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = o.seq AND f.kind = 'declaration')
    AS is_declared, -- Whether a definition or a prototype lists its parameters.
  EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = o.seq AND f.kind = 'layer' AND f.value = 'api')
    AS has_api, -- Whether it has an API layer of its own.
  EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = o.seq AND f.kind = 'layer' AND f.value = 'kernel')
    AS has_kernel, -- Whether it has kernel code.
  has_framework
    AND EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = o.seq AND f.kind = 'layer' AND f.value = 'kernel')
    AND NOT EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = o.seq AND f.layer = 'kernel'
      AND f.kind IN ('borrowed', 'unread', 'form') AND (f.kind != 'form' OR f.value = 'template'))
    AS shows_kernel, -- Whether all of the kernel is in view: no template, and nothing from another folder.
  EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = o.seq AND f.kind = 'part' AND f.value = 'tiling')
    AND NOT EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = o.seq AND f.layer = 'host'
      AND f.kind IN ('borrowed', 'unread', 'trait') AND (f.kind != 'trait' OR f.value = 'library tiling'))
    AS shows_tiling, -- The same for the tiling.
  EXISTS (SELECT 1 FROM operator_claims c WHERE c.operator_id = o.seq AND c.kind = 'parameter'
      AND c.qualifier IS NOT 'name' AND EXISTS (SELECT 1 FROM operator_facts f WHERE f.operator_id = o.seq
        AND f.kind = 'api_parameter' AND f.value = lower(replace(c.subject, '_', ''))))
    AS design_follows_api, -- Whether the design names a parameter as only the API does.
  seq AS operator_id -- A key within the revision.
FROM operator_folder o WHERE revision_id = (SELECT id FROM shown_revision);

-- Each operator checked against its design, a row for each aspect.
FACTS conformance_result OF revision VIEW conformance (
  operator = operator_id.folder, -- Its folder.
  level TEXT NOT NULL, -- skeleton, flesh, detail, tests or readiness.
  aspect TEXT NOT NULL, -- What was compared.
  status TEXT NOT NULL, -- ok, warning, violation or unknown.
  design_path TEXT, -- The design; NULL if the check needs none.
  design_line INTEGER, -- Where it makes the claim.
  design_text TEXT, -- Its own words.
  path TEXT NOT NULL, -- The code.
  line INTEGER NOT NULL, -- The line in the code.
  symbol TEXT NOT NULL, -- The function, class or operator there.
  message TEXT NOT NULL, -- What was found.
  check_id TEXT NOT NULL, -- The file in queries/conform/ that gave the row.
  weight TEXT, -- `grave` if a violation alone makes the operator red, `advice` if the row never counts, `unread` if it names what was not read.
  operator_id REFERENCES operator_folder NOT NULL, -- Joins `operator_folders`.
  position = conformance_result.seq, -- Orders the rows by operator and level.
);
CREATE INDEX IF NOT EXISTS conformance_by_operator
  ON conformance_result (revision_id, operator_id, status, weight);

-- `conformance` summed up for each operator. Advice is not counted.
CREATE VIEW verdicts AS SELECT
  operator, -- Its folder.
  CASE WHEN grave > 0 OR violations >= (
         SELECT json_extract(value, '$.many_violations') FROM settings WHERE key = 'conform') THEN 'red'
       WHEN unread > 0 THEN 'unchecked'
       WHEN violations + warnings > 0 THEN 'sub-healthy'
       WHEN agreed > 0 THEN 'healthy' ELSE 'unchecked' END
    AS verdict, -- healthy, sub-healthy, red or unchecked.
  violations, -- The number of rows with that status.
  warnings, -- The same.
  agreed, -- The rows that are ok.
  undecided, -- The rows that are unknown.
  operator_id, -- Joins `operator_folders`.
  unread -- The files, or parts of files, that were not read.
FROM (
  SELECT operator, operator_id,
    count(*) FILTER (WHERE status = 'violation' AND weight = 'grave') AS grave,
    count(*) FILTER (WHERE status = 'violation') AS violations,
    count(*) FILTER (WHERE status = 'warning' AND weight IS NOT 'advice') AS warnings,
    count(*) FILTER (WHERE status = 'ok' AND weight IS NOT 'advice') AS agreed,
    count(*) FILTER (WHERE status = 'unknown') AS undecided,
    count(*) FILTER (WHERE weight = 'unread') AS unread
  FROM conformance GROUP BY operator_id);
