CREATE TABLE IF NOT EXISTS clone (
  revision_id INTEGER NOT NULL, seq INTEGER NOT NULL,
  class_id INTEGER NOT NULL, file_id INTEGER NOT NULL, line INTEGER NOT NULL,
  end_line INTEGER NOT NULL, symbol TEXT, statements INTEGER NOT NULL, code_lines INTEGER NOT NULL,
  redundant_lines INTEGER NOT NULL, original INTEGER,
  PRIMARY KEY (revision_id, seq)
) WITHOUT ROWID;

-- Stretches of source or test code that have the same tokens as another, a row for each.
CREATE VIEW clones AS SELECT
  c.class_id, -- The same for all copies of one stretch; longer stretches have lower numbers.
  f.path, -- The file.
  c.line, -- Where the stretch starts.
  c.end_line, -- Where it ends.
  c.symbol, -- The function in which it starts.
  c.statements, -- Its length in statements.
  c.code_lines, -- Its length in lines that hold code.
  c.redundant_lines, -- The lines that would go if it were shared, each counted in one class only.
  c.original AS original_id, -- The `clone_id` of the copy that its class keeps; NULL for that copy.
  c.seq AS clone_id, -- A key within the revision.
  c.file_id -- Joins `files`.
FROM clone c JOIN file f ON f.revision_id = c.revision_id AND f.seq = c.file_id
WHERE c.revision_id = (SELECT id FROM shown_revision);

-- The files that repeat code found elsewhere.
CREATE VIEW file_redundancy AS SELECT
  f.path, -- The file.
  f.code_lines, -- Its lines that hold code.
  sum(c.redundant_lines) AS redundant_lines, -- Those that would go if every clone were shared.
  f.file_id -- Joins `files`.
FROM clones c JOIN files f USING (file_id) WHERE c.redundant_lines > 0 GROUP BY f.file_id;
