-- Format 2. The constraints that shaped it:
--  * One index holds many revisions, and an unchanged file's facts are stored once. So a fact table
--    is owned by a blob (`blob_id`) or by a revision (`revision_id`), and is clustered on
--    (owner, seq). The store fills both columns, and drops an owner's rows by those names.
--  * Revisions share the rows that they own: src/store/shared_rows.h. Unless it is UNSHARED, a table
--    holds the shown revision alone, and a view across revisions reads its `shared_` twin.
--  * Views hold no data. They are laid anew whenever this folder changes, and use nothing that
--    plain sqlite3 lacks.
--  * A new table, column or index needs no migration. Any other change to a released table is a
--    step in src/store/migrations.cpp.

CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

-- A revision is complete once it is scored; the next scan clears what an interrupted one left.
CREATE TABLE IF NOT EXISTS revision (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  scan_key TEXT NOT NULL,
  engine TEXT NOT NULL,
  kind TEXT NOT NULL,
  commit_id TEXT NOT NULL,
  subfolder TEXT,
  label TEXT,
  time INTEGER,
  name TEXT,
  root TEXT,
  remote TEXT,
  profiles TEXT,
  history TEXT,
  score REAL,
  is_complete INTEGER NOT NULL DEFAULT 0,
  last_used INTEGER NOT NULL DEFAULT 0,
  is_checked_out INTEGER NOT NULL DEFAULT 1
);

-- The rows `first_id` to `last_id` of shared_NAME are the revision's, from `first_seq` on.
CREATE TABLE IF NOT EXISTS shared_run (
  revision_id INTEGER NOT NULL,
  name TEXT NOT NULL,
  first_seq INTEGER NOT NULL,
  first_id INTEGER NOT NULL,
  last_id INTEGER NOT NULL,
  PRIMARY KEY (revision_id, name, first_seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS missing_fact (
  revision_id INTEGER NOT NULL,
  name TEXT NOT NULL,
  field TEXT NOT NULL,
  PRIMARY KEY (revision_id, name, field)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS shown_revision (id INTEGER NOT NULL);

CREATE TABLE IF NOT EXISTS blob (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  git_id TEXT NOT NULL,
  language TEXT,
  extractor TEXT NOT NULL
);

-- Disposable: a blob with no row here is extracted again.
CREATE TABLE IF NOT EXISTS syntax_cache (blob_id INTEGER PRIMARY KEY, facts BLOB NOT NULL);

-- Disposable: the last result of a pass, which names its own inputs.
CREATE TABLE IF NOT EXISTS pass_cache (pass TEXT PRIMARY KEY, engine TEXT NOT NULL, result BLOB NOT NULL);

FACTS notice OF revision UNSHARED (
  message TEXT NOT NULL,
);

-- The revisions that the index holds.
CREATE VIEW revisions AS SELECT
  id AS revision_id, -- Its number in this index.
  commit_id AS revision, -- The commit's id; for a plain folder or a work tree, a digest of the content.
  kind, -- commit, worktree or folder.
  label, -- The name that it was asked for by, such as a tag.
  subfolder, -- The folder that was scanned, or NULL for the whole tree.
  time, -- The commit's time in Unix seconds; ages count from it.
  name, -- The repository's name.
  root, -- Where the repository or folder was on disk.
  remote, -- The remote's URL, without credentials.
  profiles, -- The framework profiles in force, as a JSON array.
  history, -- full, partial or none.
  score, -- The weighted total, from 0 to 10.
  id = (SELECT id FROM shown_revision) AS is_shown, -- Whether the other views show this revision.
  iif(score IS NULL, v.policy, coalesce(v.policy, 'rules-0')) AS policy, -- What scored it. Scores of two policies do not compare.
  v.low, -- The lower end of the total's 90% interval.
  v.high, -- The upper end.
  v.own_lines, -- The lines of its hand-written C-family files.
  v.in_benchmark -- Whether that is as many as the benchmark's repositories have.
FROM revision LEFT JOIN verdict v ON v.revision_id = revision.id WHERE is_complete OR id = (SELECT id FROM shown_revision);

-- What the revision lacks because an earlier assay scanned it. Scanning it again fills these.
CREATE VIEW missing_facts AS SELECT
  name, -- A view or a table.
  field -- Its column; empty if all of it is missing.
FROM missing_fact WHERE revision_id = (SELECT id FROM shown_revision)
  -- A revision with no verdict was scored by the first policy, and the views say so.
  AND field <> 'policy';

-- Every file of the revision.
FACTS file OF revision VIEW files (
  path TEXT NOT NULL, -- From the repository's root.
  language TEXT, -- c++, c, cuda, hip, objective-c++, opencl, metal, glsl, cmake, python, markdown and so on.
  role TEXT NOT NULL, -- source, test, doc, build, generated, vendored or other.
  module TEXT NOT NULL, -- The deepest module that holds it: a folder, or `.` for the root.
  lines INTEGER, -- NULL if the file is binary or was not read.
  status TEXT NOT NULL, -- indexed, partial or skipped.
  reason TEXT, -- Why it is partial or skipped.
  tier TEXT, -- For the C family: tokens, or precise where libclang's AST gave the symbols. Else NULL.
  code_lines INTEGER, -- For the C family, the lines that hold code.
  is_header INTEGER NOT NULL, -- Whether it is a C-family file meant to be included.
  banner_line INTEGER, -- The line of the opening comment that says a tool wrote the file.
  file_id = file.seq, -- A key within the revision; the fastest way to join views.
  blob INTEGER AS blob_id, -- The same for every copy of the same content.
  purpose TEXT, -- core, binding, tool, example or benchmark. Only source files of the core are scored.
  role_reason TEXT, -- The evidence for the role; NULL if the language alone decides.
  purpose_reason TEXT, -- The evidence for the purpose; NULL for core, unless that is declared.
  copy_root TEXT, -- For a vendored file, the folder or the one file of the copied project, if that is known.
);
-- The revision comes second, so that a plain scan of one never goes through these.
CREATE UNIQUE INDEX IF NOT EXISTS file_by_path ON file (path, revision_id);
CREATE INDEX IF NOT EXISTS file_by_blob ON file (blob, revision_id);

-- The configuration in force: defaults, profiles and assay.toml merged.
FACTS setting OF revision VIEW settings (
  key TEXT NOT NULL, -- A top-level key, such as `layers`.
  value TEXT NOT NULL, -- Its value as JSON.
);

-- What the scan could not see or do.
CREATE VIEW notices AS SELECT
  message -- A sentence for the reader of a report.
FROM notice WHERE revision_id = (SELECT id FROM shown_revision)
UNION ALL
SELECT 'The evaluation of ' || path || ' was cut short: ' || problem FROM cmake_files WHERE problem NOT NULL;
