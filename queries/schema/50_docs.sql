CREATE TABLE IF NOT EXISTS document (
  blob_id INTEGER NOT NULL, seq INTEGER NOT NULL, change_links INTEGER NOT NULL,
  PRIMARY KEY (blob_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS doc_heading (
  blob_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  line INTEGER NOT NULL, level INTEGER NOT NULL, text TEXT, anchor TEXT,
  PRIMARY KEY (blob_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS doc_example (
  blob_id INTEGER NOT NULL, seq INTEGER NOT NULL, line INTEGER NOT NULL, end_line INTEGER NOT NULL,
  PRIMARY KEY (blob_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS doc_parameter (
  blob_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  line INTEGER NOT NULL, name TEXT NOT NULL, function TEXT, resolution TEXT NOT NULL, meant TEXT,
  PRIMARY KEY (blob_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS class_comment (
  blob_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  line INTEGER NOT NULL, end_line INTEGER NOT NULL, name TEXT NOT NULL, qualified_name TEXT,
  comment_line INTEGER,
  PRIMARY KEY (blob_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS doc_file (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL, file_id INTEGER NOT NULL, kind TEXT NOT NULL,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS doc_reference (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  file_id INTEGER NOT NULL, line INTEGER NOT NULL, kind TEXT NOT NULL, place TEXT NOT NULL,
  tone TEXT NOT NULL, text TEXT NOT NULL, resolution TEXT NOT NULL, target TEXT,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS doc_removal (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  reference INTEGER NOT NULL, commit_id TEXT NOT NULL, old_path TEXT NOT NULL, new_name TEXT,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS doc_removal_by_reference ON doc_removal (revision_id, reference);

-- The hand-written documents.
CREATE VIEW documents AS SELECT
  f.path, -- The document.
  d.kind, -- readme, guide, release-notes, record (a proposal, advisory or migration guide) or template.
  m.change_links, -- How often it cites a pull request, an issue or a commit; NULL if it is not Markdown.
  f.lines, -- Its length.
  f.module, -- As in `files`.
  f.file_id -- As in `files`.
FROM doc_file d CROSS JOIN files f ON f.file_id = d.file_id LEFT JOIN document m ON m.blob_id = f.blob_id
WHERE d.revision_id = (SELECT id FROM shown_revision);

-- What Markdown files and C-family comments name. Of the symbols in examples, only those that are
-- not simply found are listed.
CREATE VIEW doc_references AS SELECT
  f.path, -- The document or source file.
  r.line, -- Where the name or the link starts.
  r.kind, -- link, image, path or symbol.
  r.place, -- prose, example or comment.
  r.tone, -- plain, past or hypothetical, by the words around it and the kind of document.
  r.text, -- As written.
  iif(g.commit_id IS NULL, r.resolution, 'removed') AS resolution, -- found, deprecated, generated, external, removed, missing, missing-anchor or unknown.
  r.target, -- The file or folder that it resolves to; for a missing path, the likely match.
  g.commit_id AS removed_by, -- The commit that removed or renamed it.
  g.old_path, -- The file that it was, or was declared in.
  g.new_name, -- Its path or name now, where the history shows one.
  f.module, -- As in `files`.
  f.file_id -- As in `files`.
FROM doc_reference r CROSS JOIN files f ON f.file_id = r.file_id
LEFT JOIN doc_removal g ON g.revision_id = r.revision_id AND g.reference = r.seq
WHERE r.revision_id = (SELECT id FROM shown_revision);

-- The headings of Markdown files.
CREATE VIEW doc_headings AS SELECT
  f.path, -- The document.
  h.line, -- Where it starts.
  h.level, -- From 1 to 6.
  h.text, -- Without markup.
  h.anchor, -- What follows `#` in a link to it on GitHub.
  f.file_id -- As in `files`.
FROM files f JOIN doc_heading h USING (blob_id);

-- The blocks of C++ in Markdown files.
CREATE VIEW doc_examples AS SELECT
  f.path, -- The document.
  e.line, -- The first line of code.
  e.end_line, -- The last.
  f.file_id -- As in `files`.
FROM files f JOIN doc_example e USING (blob_id);

-- The parameters that Doxygen comments describe.
CREATE VIEW doc_parameters AS SELECT
  f.path, -- The source file.
  p.line, -- Of the `\param` or `@param`.
  p.name, -- As the comment has it.
  p.function, -- The qualified name of the function below the comment.
  p.resolution, -- found, missing, or unknown if parameters are unnamed or hidden in a macro.
  p.meant, -- For a missing one, the undocumented parameter that it most likely describes.
  f.file_id -- As in `files`.
FROM files f JOIN doc_parameter p USING (blob_id);

-- Class definitions at namespace scope, and the comment that explains each.
CREATE VIEW class_comments AS SELECT
  f.path, -- The source file.
  c.line, -- Of the name.
  c.end_line, -- Of the closing brace.
  c.name, -- Without its namespace.
  c.qualified_name, -- With it.
  c.comment_line, -- Of a comment above it, first inside it or naming it, or the file's overview; NULL if there is none.
  f.file_id -- As in `files`.
FROM files f JOIN class_comment c USING (blob_id);
