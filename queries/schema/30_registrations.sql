-- Kernels, operators, passes and whatever else is registered, in every #if branch.
FACTS registration OF revision VIEW registrations (
  path = file.path, -- The file.
  line INTEGER NOT NULL, -- Where the outermost macro use starts.
  macro TEXT NOT NULL, -- The registering macro: the first on the way down that a profile names. In other idioms, the callee, enum, method, key or command.
  via TEXT, -- The outermost wrapper macro, or NULL if `macro` is written directly. For a switch, its function.
  kind TEXT NOT NULL, -- kernel, operator, pass and so on; `stub` for a kernel that only refuses; `fallback` for one taken from another backend; `other` where discovery cannot tell.
  name TEXT NOT NULL, -- What it is registered as.
  backend TEXT, -- As written, or as the macro's own name implies.
  layout TEXT, -- The data layout, as written.
  implementation TEXT, -- The function or class.
  dtypes TEXT, -- The data types of every #if branch, as a JSON array.
  guard TEXT, -- The #if condition in force.
  device TEXT, -- The backend in its usual spelling and after `backend_aliases`; `*` for a kernel that serves every device.
  dtype_names TEXT, -- `dtypes` without namespaces and after `dtype_aliases`, so that they compare.
  family TEXT, -- Which registry it goes into, where a framework has several.
  origin TEXT NOT NULL, -- profile, or discovered for a guess from names and structure.
  file REFERENCES file NOT NULL AS file_id, -- Joins `files`.
  registration_id = registration.seq, -- A key within the revision.
  idiom TEXT, -- macro, call, base, methods, switch, yaml, tablegen, decorator, files or sql.
  dtype_scope TEXT, -- `listed` if `dtypes` has them, `every` if it takes any dtype, else `unknown`.
  is_own INTEGER, -- 0 in tests, examples, benchmarks and vendored code.
);
CREATE INDEX IF NOT EXISTS registration_by_name ON registration (revision_id, name);

-- The operator table: a row for each name and device, with the best that the device has.
CREATE VIEW operator_cells AS SELECT
  name, -- The operator.
  device, -- As in `registrations`; NULL if it is not known.
  kind, -- kernel, else fallback, else stub.
  origin, -- profile, or discovered for a guess.
  idiom, -- As in `registrations`.
  path, -- The first such registration.
  line, -- Its line.
  file_id -- Joins `files`.
FROM (
  SELECT *, row_number() OVER (
    PARTITION BY name, device ORDER BY kind <> 'kernel', kind = 'stub', registration_id) AS place
  FROM registrations WHERE kind IN ('kernel', 'fallback', 'stub') AND is_own AND guard IS NOT '0')
WHERE place = 1;

-- Why a device may have more kernels than `registrations` shows.
FACTS unread_backend OF revision VIEW unread_backends (
  device TEXT NOT NULL, -- As in `registrations`, or the name of its folder.
  path = file.path, -- Where reading fell short.
  line INTEGER NOT NULL, -- The line.
  reason TEXT NOT NULL, -- What was not read.
  file REFERENCES file NOT NULL AS file_id, -- Joins `files`.
);

-- Each device of the operator table. A gap is claimed only between devices that were read whole.
CREATE VIEW backends AS SELECT
  device, -- As in `registrations`.
  (SELECT c.key FROM settings s, json_each(s.value) c, json_each(c.value) m
   WHERE s.key = 'device_classes' AND lower(m.value) = lower(device))
    AS class, -- The entry of `device_classes` that lists it, such as GPU.
  kernels, -- The names with a kernel of its own.
  fallbacks, -- Those that it takes from another backend.
  stubs, -- Those that it only refuses.
  is_guessed, -- Whether no profile or setting declares any of them.
  unread IS NULL AS is_whole, -- Whether all of its kernels were read, as far as assay can tell.
  unread -- The first reason why not, with its place.
FROM (
  SELECT device, sum(kind IS 'kernel') AS kernels, sum(kind IS 'fallback') AS fallbacks,
         sum(kind IS 'stub') AS stubs, coalesce(min(origin = 'discovered'), 1) AS is_guessed,
         iif(max(idiom IS 'sql'), NULL, min(reason)) AS unread
  FROM (SELECT device, kind, origin, idiom, NULL AS reason FROM operator_cells WHERE device IS NOT NULL
        UNION ALL
        SELECT device, NULL, NULL, NULL, reason || ' (' || path || ':' || line || ')' FROM unread_backends)
  GROUP BY device);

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
