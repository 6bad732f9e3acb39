-- Commits and blame belong to no one revision. A revision names its tip in revision_history and its
-- files' versions in file_history, and what no revision names is dropped.

-- Commits are shared between clones that are equally complete.
CREATE TABLE IF NOT EXISTS history_log (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE);

-- `bytes` is set where the path is not UTF-8.
CREATE TABLE IF NOT EXISTS history_path (id INTEGER PRIMARY KEY, path TEXT NOT NULL, bytes BLOB);
CREATE INDEX IF NOT EXISTS history_path_by_text ON history_path (path);

CREATE TABLE IF NOT EXISTS history_signature (id INTEGER PRIMARY KEY, text TEXT NOT NULL);

CREATE TABLE IF NOT EXISTS history_commit (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  git_id TEXT NOT NULL, signature INTEGER NOT NULL, time INTEGER NOT NULL,
  commit_time INTEGER NOT NULL, committer TEXT, subject TEXT, pull_request INTEGER, intent TEXT,
  reviewers TEXT, is_merge INTEGER NOT NULL, files INTEGER
);
CREATE INDEX IF NOT EXISTS history_commit_by_git_id ON history_commit (git_id);

-- What a later walk needs of a commit, so that it reads no old tree again.
CREATE TABLE IF NOT EXISTS history_trail (
  id INTEGER PRIMARY KEY, log INTEGER NOT NULL, trail BLOB NOT NULL
);

CREATE TABLE IF NOT EXISTS history_change (
  commit_row INTEGER NOT NULL, path INTEGER NOT NULL,
  kind TEXT NOT NULL, old_path INTEGER, similarity INTEGER,
  PRIMARY KEY (commit_row, path)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS history_change_by_path ON history_change (path);
CREATE INDEX IF NOT EXISTS history_change_by_old_path ON history_change (old_path)
  WHERE old_path IS NOT NULL;

-- The commits `commit_row - below` to `commit_row` are the tip or its ancestors.
CREATE TABLE IF NOT EXISTS history_ancestor (
  tip INTEGER NOT NULL, commit_row INTEGER NOT NULL, below INTEGER DEFAULT 0,
  PRIMARY KEY (tip, commit_row)
) WITHOUT ROWID;

-- A version of a file is known by the commit that made it, and its path there.
CREATE TABLE IF NOT EXISTS blame_version (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  log INTEGER NOT NULL, variant TEXT, commit_row INTEGER, path INTEGER
);

CREATE TABLE IF NOT EXISTS blame_run (
  version INTEGER NOT NULL, last_line INTEGER NOT NULL, first_line INTEGER NOT NULL,
  commit_row INTEGER,
  PRIMARY KEY (version, last_line)
) WITHOUT ROWID;

-- The sums of `blame_run`, in a fifth of its rows. An index from before this table gets them here.
CREATE TABLE IF NOT EXISTS blame_sum (
  version INTEGER NOT NULL, commit_row INTEGER NOT NULL, -- 0 if the commit is not known.
  lines INTEGER NOT NULL,
  PRIMARY KEY (version, commit_row)
) WITHOUT ROWID;
INSERT INTO blame_sum SELECT version, coalesce(commit_row, 0), sum(last_line - first_line + 1)
FROM blame_run WHERE version IN (SELECT id FROM blame_version EXCEPT SELECT version FROM blame_sum)
GROUP BY 1, 2;

FACTS revision_history OF revision UNSHARED (
  tip INTEGER NOT NULL,
);

-- `seq` is the id of a signature, which the row maps through the revision's .mailmap.
FACTS revision_author OF revision (
  name TEXT, email TEXT, person TEXT, is_bot INTEGER NOT NULL,
);

-- `seq` is the file's id.
FACTS file_history OF revision (
  version INTEGER, commits INTEGER NOT NULL, recent_commits INTEGER NOT NULL,
  recent_fixes INTEGER NOT NULL, recent_authors INTEGER NOT NULL, first_time INTEGER,
  last_time INTEGER, known_lines INTEGER, median_time INTEGER, fix_lines INTEGER,
  feature_lines INTEGER, authors INTEGER, owner TEXT, owner_lines INTEGER, owner_time INTEGER,
);

-- The revision's commit and its ancestors.
CREATE VIEW commits AS SELECT
  c.git_id AS id, -- Forty hex digits.
  a.name AS author, -- After `.mailmap`.
  a.email, -- The author's, after `.mailmap`.
  c.time, -- The author's, in Unix seconds.
  c.subject, -- The message's first paragraph.
  c.pull_request, -- The number that its own message names, as GitHub, GitLab, Gitee or GitCode write it.
  c.intent, -- By its subject: fix, feature, refactor, performance, revert, docs, test, build, style, chore or merge.
  a.person, -- One name for all the signatures that share a name or an address.
  a.is_bot, -- Whether the author's name is that of a program.
  c.committer, -- Who applied it.
  c.commit_time, -- When it was applied, in Unix seconds.
  c.reviewers, -- The names in Reviewed-by, Acked-by and Approved-by trailers, as a JSON array.
  c.is_merge, -- Whether it has several parents.
  c.files -- How many paths it changed; NULL for a merge, and at the end of a shallow clone.
FROM history_commit c
LEFT JOIN revision_author a
  ON a.revision_id = (SELECT id FROM shown_revision) AND a.seq = c.signature
WHERE 0 <= (
  SELECT c.id - (commit_row - below) FROM history_ancestor WHERE commit_row >= c.id AND tip = (
    SELECT tip FROM revision_history WHERE revision_id = (SELECT id FROM shown_revision))
  ORDER BY commit_row LIMIT 1);

-- What each of `commits` but the merges did to each path, submodules included. Look-ups by `path`,
-- `old_path` and `commit_id` are fast.
CREATE VIEW changes AS SELECT
  c.git_id AS commit_id, -- An id of `commits`.
  p.path, -- After the change; for a deletion, the path that went.
  h.kind, -- added, modified, deleted or renamed.
  o.path AS old_path, -- Of a rename. That path has no `deleted` row.
  h.similarity, -- Of a rename, in percent: at least 50.
  c.commit_time -- When the commit was applied, in Unix seconds.
FROM history_change h
JOIN history_commit c ON c.id = h.commit_row
JOIN history_path p ON p.id = h.path
LEFT JOIN history_path o ON o.id = h.old_path
WHERE 0 <= (
  SELECT h.commit_row - (commit_row - below) FROM history_ancestor WHERE commit_row >= h.commit_row AND tip = (
    SELECT tip FROM revision_history WHERE revision_id = (SELECT id FROM shown_revision))
  ORDER BY commit_row LIMIT 1);

-- The commit that last changed each line of the source, test, build and doc files.
CREATE VIEW blame AS SELECT
  f.path, -- The file.
  r.first_line, -- Of consecutive lines from one commit.
  r.last_line, -- Inclusive.
  (SELECT git_id FROM history_commit WHERE id = r.commit_row) AS commit_id, -- NULL if the lines are uncommitted, or older than the clone's history.
  (SELECT time FROM history_commit WHERE id = r.commit_row) AS time, -- That commit's, as in `commits`.
  f.seq AS file_id -- As in `files`.
FROM file f
CROSS JOIN file_history h ON h.revision_id = f.revision_id AND h.seq = f.seq
CROSS JOIN blame_run r ON r.version = h.version
WHERE f.revision_id = (SELECT id FROM shown_revision);

-- How many lines of each file each commit has: `blame` summed, and several times faster to read.
CREATE VIEW blame_sums AS SELECT
  f.path, -- The file.
  (SELECT git_id FROM history_commit WHERE id = s.commit_row) AS commit_id, -- As in `blame`.
  s.lines, -- How many.
  (SELECT time FROM history_commit WHERE id = s.commit_row) AS time, -- That commit's, as in `commits`.
  (SELECT a.person FROM history_commit c JOIN revision_author a ON a.seq = c.signature
   WHERE c.id = s.commit_row AND a.revision_id = f.revision_id) AS person, -- Its author, as in `commits`.
  s.commit_row AS commit_key, -- A number for the commit within this index; the fastest way to group.
  f.seq AS file_id -- As in `files`.
FROM file f
CROSS JOIN file_history h ON h.revision_id = f.revision_id AND h.seq = f.seq
CROSS JOIN blame_sum s ON s.version = h.version
WHERE f.revision_id = (SELECT id FROM shown_revision);

-- Each file's churn, followed through renames, and the sums of its blame. Recent commits are those
-- of the last two years, but at least 200 and at most 5,000. A bulk commit is a root, or changes
-- over 100 files.
CREATE VIEW file_histories AS SELECT
  f.path, -- The file.
  h.commits, -- The commits that changed its content, merges aside.
  h.recent_commits, -- Those that are recent and not bulk.
  h.recent_fixes, -- The fixes and reverts among them.
  h.recent_authors, -- How many people made them.
  h.first_time, -- Of its first commit, in Unix seconds.
  h.last_time, -- Of its latest commit.
  h.known_lines, -- The lines whose commit is known; NULL for a file with no blame.
  h.median_time, -- Half of them were written by then.
  h.fix_lines, -- The lines from fixes that are not bulk.
  h.feature_lines, -- The lines from features that are not bulk.
  h.authors, -- How many people have lines in it, bots, bulk commits, refactorings and formatting aside.
  h.owner, -- The one with the most, as `person` in `commits`.
  h.owner_lines, -- How many lines are theirs.
  h.owner_time, -- Of their latest commit to the repository.
  f.seq AS file_id -- As in `files`.
FROM file f JOIN file_history h ON h.revision_id = f.revision_id AND h.seq = f.seq
WHERE f.revision_id = (SELECT id FROM shown_revision);

-- The recent commits, merges aside.
FACTS recent_commit OF revision VIEW recent_commits (
  commit_id TEXT NOT NULL, -- An id of `commits`.
  is_reviewed INTEGER NOT NULL, -- Whether it, or a merge that brought it in, names a pull request, a reviewer or a review system's change.
  file_id REFERENCES file, -- A hand-written file that it changed and that still exists, source if possible; else NULL.
);

-- Pairs of files that at least five recent commits of up to 30 files changed together.
FACTS co_change OF revision VIEW co_changes (
  path = file_id.path, -- The one that sorts first.
  partner = partner_id.path, -- The other.
  together INTEGER NOT NULL, -- How many of those commits changed both.
  commits INTEGER NOT NULL, -- How many changed `path`.
  partner_commits INTEGER NOT NULL, -- How many changed `partner`.
  file_id REFERENCES file NOT NULL, -- Of `path`.
  partner_id REFERENCES file NOT NULL, -- The file_id of `partner`.
);
