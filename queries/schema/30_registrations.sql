-- Kernels, operators, passes and whatever else a macro registers, in every #if branch.
FACTS registration OF revision VIEW registrations (
  path = file.path, -- The file.
  line INTEGER NOT NULL, -- Where the outermost macro use starts.
  macro TEXT NOT NULL, -- The registering macro: the first on the way down that a profile names.
  via TEXT, -- The outermost wrapper macro, or NULL if `macro` is written directly.
  kind TEXT NOT NULL, -- kernel, operator, pass and so on; `other` where discovery cannot tell.
  name TEXT NOT NULL, -- What it is registered as.
  backend TEXT, -- As written, or as the macro's own name implies.
  layout TEXT, -- The data layout, as written.
  implementation TEXT, -- The function or class.
  dtypes TEXT, -- The data types of every #if branch, as a JSON array.
  guard TEXT, -- The #if condition in force.
  device TEXT, -- The backend after `backend_aliases`; `*` for a kernel that serves every device.
  dtype_names TEXT, -- `dtypes` without namespaces and after `dtype_aliases`, so that they compare.
  family TEXT, -- Which registry it goes into, where a framework has several.
  origin TEXT NOT NULL, -- profile, or discovered for a macro that no profile names.
  file REFERENCES file NOT NULL AS file_id, -- Joins `files`.
  registration_id = registration.seq, -- A key within the revision.
);
CREATE INDEX IF NOT EXISTS registration_by_name ON registration (revision_id, name);

-- Macro uses that may register something which `registrations` lacks.
FACTS unexpanded_macro OF revision VIEW unexpanded_macros (
  path = file.path, -- The file.
  line INTEGER NOT NULL, -- Where the use starts.
  macro TEXT NOT NULL, -- The outermost macro.
  reason TEXT NOT NULL, -- Why expansion gave up.
  file REFERENCES file NOT NULL AS file_id, -- Joins `files`.
);

-- Each definition of a function-like macro, with the longest chain of its file's macros below it.
FACTS macro_chain OF revision VIEW macro_chains (
  path = file.path, -- The file.
  line INTEGER NOT NULL, -- Of the #define.
  name TEXT NOT NULL, -- The macro.
  depth INTEGER NOT NULL, -- 1 if its body uses no other function-like macro of the file.
  chain TEXT, -- The macros on the longest way down, separated by ` > `; NULL below depth 3.
  is_outermost INTEGER NOT NULL, -- Whether no other macro of the same file uses it.
  file REFERENCES file NOT NULL AS file_id, -- Joins `files`.
);

-- Operators as the framework's YAML declares them.
FACTS operator_spec OF revision VIEW operator_specs (
  path = file.path, -- The YAML file.
  line INTEGER NOT NULL, -- Where the entry starts.
  name TEXT NOT NULL, -- The operator.
  kernels TEXT NOT NULL, -- The kernels that it calls, as a JSON array.
  kernels_line INTEGER, -- Where they are named.
  backward TEXT, -- The operator that computes its gradient.
  forward TEXT, -- For a gradient, the operator that it belongs to.
  file REFERENCES file NOT NULL AS file_id, -- Joins `files`.
);

-- Other names of operators, and names that are kept only for old models.
FACTS operator_alias OF revision VIEW operator_aliases (
  path = file.path, -- The file that says so.
  line INTEGER NOT NULL, -- The line.
  alias TEXT NOT NULL, -- The other name.
  name TEXT, -- The name that it stands for; NULL if it is deprecated.
  relation TEXT NOT NULL, -- alias or deprecated.
  file REFERENCES file NOT NULL AS file_id, -- Joins `files`.
);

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
