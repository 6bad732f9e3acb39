FACTS document OF blob (
  change_links INTEGER NOT NULL,
);

FACTS doc_file OF revision (
  file_id REFERENCES file NOT NULL, kind TEXT NOT NULL,
);

FACTS doc_reference OF revision (
  file_id REFERENCES file NOT NULL, line INTEGER NOT NULL, kind TEXT NOT NULL, place TEXT NOT NULL,
  tone TEXT NOT NULL, text TEXT NOT NULL, resolution TEXT NOT NULL, target TEXT,
);

FACTS doc_removal OF revision (
  reference REFERENCES doc_reference NOT NULL, commit_id TEXT NOT NULL, old_path TEXT NOT NULL,
  new_name TEXT,
);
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
FACTS doc_heading OF blob VIEW doc_headings (
  path = file.path, -- The document.
  line INTEGER NOT NULL, -- Where it starts.
  level INTEGER NOT NULL, -- From 1 to 6.
  text TEXT, -- Without markup.
  anchor TEXT, -- What follows `#` in a link to it on GitHub.
  file_id = file.seq, -- As in `files`.
);

-- The parts of Markdown files that are headed as a change log, and so may name what is gone.
CREATE VIEW doc_change_logs AS SELECT
  h.path, -- The document.
  h.line, -- Of the heading.
  coalesce((SELECT min(n.line) - 1 FROM doc_headings n
            WHERE n.file_id = h.file_id AND n.line > h.line AND n.level <= h.level),
           (SELECT lines FROM files WHERE file_id = h.file_id)) AS end_line, -- The last line under it.
  h.file_id -- As in `files`.
FROM doc_headings h WHERE lower(replace(h.text, ' ', '')) IN ('changelog', 'releasenotes', '更新日志');

-- The blocks of C++ in Markdown files.
FACTS doc_example OF blob VIEW doc_examples (
  path = file.path, -- The document.
  line INTEGER NOT NULL, -- The first line of code.
  end_line INTEGER NOT NULL, -- The last.
  file_id = file.seq, -- As in `files`.
);

-- The parameters that Doxygen comments describe.
FACTS doc_parameter OF blob VIEW doc_parameters (
  path = file.path, -- The source file.
  line INTEGER NOT NULL, -- Of the `\param` or `@param`.
  name TEXT NOT NULL, -- As the comment has it.
  function TEXT, -- The qualified name of the function below the comment.
  resolution TEXT NOT NULL, -- found, missing, or unknown if parameters are unnamed or hidden in a macro.
  meant TEXT, -- For a missing one, the undocumented parameter that it most likely describes.
  file_id = file.seq, -- As in `files`.
);

-- Class definitions at namespace scope, and the comment that explains each.
FACTS class_comment OF blob VIEW class_comments (
  path = file.path, -- The source file.
  line INTEGER NOT NULL, -- Of the name.
  end_line INTEGER NOT NULL, -- Of the closing brace.
  name TEXT NOT NULL, -- Without its namespace.
  qualified_name TEXT, -- With it.
  comment_line INTEGER, -- Of a comment above it, first inside it or naming it, or the file's overview; NULL if there is none.
  file_id = file.seq, -- As in `files`.
  is_described INTEGER, -- Whether that comment has fifteen words of prose, and does not open as a note, a warning or an example.
);

-- How much of each C-family file its comments explain.
FACTS file_comment OF blob VIEW file_comments (
  path = file.path, -- The source file.
  declarations INTEGER NOT NULL, -- The classes and functions that other files can use, each name once, without overrides, constructors, destructors and operators.
  explained INTEGER NOT NULL, -- Those with a comment of three words or more above or beside them.
  prose_lines INTEGER NOT NULL, -- The lines of comment, without licences, reminders and code.
  line INTEGER, -- Of the first declaration with no comment.
  symbol TEXT, -- Its qualified name.
  file_id = file.seq, -- As in `files`.
);

-- The declarations of headers that have no comment of their own, but one at their definition or one
-- that names them with a Doxygen command.
FACTS remote_comment OF revision VIEW remote_comments (
  path = file_id.path, -- The header.
  line INTEGER NOT NULL, -- Of the declaration.
  symbol TEXT NOT NULL, -- Its qualified name.
  comment_path TEXT NOT NULL, -- The file that has the comment.
  file_id REFERENCES file NOT NULL, -- As in `files`.
);

-- How the links and paths of documents fare, counted by distinct text among those of one form.
-- Where most of a form fail, they follow a convention that is not understood.
CREATE VIEW doc_habits AS SELECT
  path, -- The document or source file.
  form, -- link, image, anchor for a part of a page, or path.
  count(DISTINCT iif(resolution = 'found' OR form = 'link' AND resolution = 'missing-anchor', text, NULL)) AS resolved, -- How many lead somewhere.
  count(DISTINCT iif(resolution = iif(form = 'anchor', 'missing-anchor', 'missing') OR resolution = 'removed' AND form IN ('link', 'image'), text, NULL)) AS failed, -- How many do not. A path that the history shows removed is in neither count.
  file_id -- As in `files`.
FROM (SELECT path, file_id, text, resolution, kind AS form FROM doc_references
      WHERE kind IN ('link', 'image') AND text NOT GLOB '#*' OR kind = 'path' AND text GLOB '*/*'
      UNION ALL
      SELECT path, file_id, text, resolution, 'anchor' FROM doc_references WHERE kind = 'link' AND text GLOB '*#?*')
GROUP BY file_id, form;
