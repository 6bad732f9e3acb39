CREATE TABLE IF NOT EXISTS registration (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file INTEGER NOT NULL, line INTEGER NOT NULL, macro TEXT NOT NULL, via TEXT, kind TEXT NOT NULL,
  name TEXT NOT NULL, backend TEXT, device TEXT, layout TEXT, implementation TEXT, dtypes TEXT,
  dtype_names TEXT, guard TEXT, family TEXT, origin TEXT NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS registration_by_name ON registration (revision_id, name);

CREATE TABLE IF NOT EXISTS unexpanded_macro (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file INTEGER NOT NULL, line INTEGER NOT NULL, macro TEXT NOT NULL, reason TEXT NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS macro_chain (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file INTEGER NOT NULL, line INTEGER NOT NULL, name TEXT NOT NULL, depth INTEGER NOT NULL,
  chain TEXT, is_outermost INTEGER NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS operator_spec (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file INTEGER NOT NULL, line INTEGER NOT NULL, name TEXT NOT NULL, kernels TEXT NOT NULL,
  kernels_line INTEGER, backward TEXT, forward TEXT,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS operator_alias (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file INTEGER NOT NULL, line INTEGER NOT NULL, alias TEXT NOT NULL, name TEXT,
  relation TEXT NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

-- Kernels, operators, passes and whatever else a macro registers, in every #if branch.
CREATE VIEW registrations AS SELECT
  f.path, -- The file.
  r.line, -- Where the outermost macro use starts.
  r.macro, -- The registering macro: the first on the way down that a profile names.
  r.via, -- The outermost wrapper macro, or NULL if `macro` is written directly.
  r.kind, -- kernel, operator, pass and so on; `other` where discovery cannot tell.
  r.name, -- What it is registered as.
  r.backend, -- As written, or as the macro's own name implies.
  r.layout, -- The data layout, as written.
  r.implementation, -- The function or class.
  r.dtypes, -- The data types of every #if branch, as a JSON array.
  r.guard, -- The #if condition in force.
  r.device, -- The backend after `backend_aliases`; `*` for a kernel that serves every device.
  r.dtype_names, -- `dtypes` without namespaces and after `dtype_aliases`, so that they compare.
  r.family, -- Which registry it goes into, where a framework has several.
  r.origin, -- profile, or discovered for a macro that no profile names.
  r.file AS file_id, -- Joins `files`.
  r.seq AS registration_id -- A key within the revision.
FROM registration r JOIN files f ON f.file_id = r.file
WHERE r.revision_id = (SELECT id FROM shown_revision);

-- Macro uses that may register something which `registrations` lacks.
CREATE VIEW unexpanded_macros AS SELECT
  f.path, -- The file.
  u.line, -- Where the use starts.
  u.macro, -- The outermost macro.
  u.reason, -- Why expansion gave up.
  u.file AS file_id -- Joins `files`.
FROM unexpanded_macro u JOIN files f ON f.file_id = u.file
WHERE u.revision_id = (SELECT id FROM shown_revision);

-- Each definition of a function-like macro, with the longest chain of its file's macros below it.
CREATE VIEW macro_chains AS SELECT
  f.path, -- The file.
  c.line, -- Of the #define.
  c.name, -- The macro.
  c.depth, -- 1 if its body uses no other function-like macro of the file.
  c.chain, -- The macros on the longest way down, separated by ` > `; NULL below depth 3.
  c.is_outermost, -- Whether no other macro of the same file uses it.
  c.file AS file_id -- Joins `files`.
FROM macro_chain c JOIN files f ON f.file_id = c.file
WHERE c.revision_id = (SELECT id FROM shown_revision);

-- Operators as the framework's YAML declares them.
CREATE VIEW operator_specs AS SELECT
  f.path, -- The YAML file.
  s.line, -- Where the entry starts.
  s.name, -- The operator.
  s.kernels, -- The kernels that it calls, as a JSON array.
  s.kernels_line, -- Where they are named.
  s.backward, -- The operator that computes its gradient.
  s.forward, -- For a gradient, the operator that it belongs to.
  s.file AS file_id -- Joins `files`.
FROM operator_spec s JOIN files f ON f.file_id = s.file
WHERE s.revision_id = (SELECT id FROM shown_revision);

-- Other names of operators, and names that are kept only for old models.
CREATE VIEW operator_aliases AS SELECT
  f.path, -- The file that says so.
  a.line, -- The line.
  a.alias, -- The other name.
  a.name, -- The name that it stands for; NULL if it is deprecated.
  a.relation, -- alias or deprecated.
  a.file AS file_id -- Joins `files`.
FROM operator_alias a JOIN files f ON f.file_id = a.file
WHERE a.revision_id = (SELECT id FROM shown_revision);

-- Kernel names that are registered in both homes of a `migration`, except deprecated names.
CREATE VIEW unfinished_migrations AS SELECT
  old.path, -- The first registration in the old home.
  old.line, -- Its line.
  old.name, -- The kernel.
  old.backend, -- Its backend there.
  old.family AS old_family, -- The home that kernels are leaving.
  new.family AS new_family, -- The home that replaces it.
  new.path AS new_path, -- The first registration in the new home.
  new.line AS new_line, -- Its line.
  old.file_id -- Joins `files`.
FROM (
  SELECT min(o.registration_id) AS old_id, o.name, json_extract(m.value, '$.to') AS new_family
  FROM settings s CROSS JOIN json_each(s.value) m
  CROSS JOIN registrations o ON o.family = json_extract(m.value, '$.from') AND o.kind = 'kernel'
  CROSS JOIN files f ON f.file_id = o.file_id
  WHERE s.key = 'migration' AND f.role = 'source' AND o.guard IS NOT '0'
    AND o.backend NOT IN (SELECT value FROM json_each(m.value, '$.kept_backends'))
    AND o.name NOT IN (SELECT alias FROM operator_aliases WHERE relation = 'deprecated')
  GROUP BY m.key, o.name
) pair
CROSS JOIN registrations old ON old.registration_id = pair.old_id
CROSS JOIN registrations new ON new.registration_id = (
  SELECT min(registration_id) FROM registrations
  WHERE name = pair.name AND family = pair.new_family AND kind = 'kernel' AND guard IS NOT '0');
