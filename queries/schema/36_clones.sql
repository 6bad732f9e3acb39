-- Stretches of source or test code that have the same tokens as another, a row for each.
FACTS clone OF revision VIEW clones (
  class_id INTEGER NOT NULL, -- The same for all copies of one stretch; longer stretches have lower numbers.
  path = file_id.path, -- The file.
  line INTEGER NOT NULL, -- Where the stretch starts.
  end_line INTEGER NOT NULL, -- Where it ends.
  symbol TEXT, -- The function in which it starts.
  statements INTEGER NOT NULL, -- Its length in statements.
  code_lines INTEGER NOT NULL, -- Its length in lines that hold code.
  redundant_lines INTEGER NOT NULL, -- The lines that would go if it were shared, each counted in one class only.
  original REFERENCES clone AS original_id, -- The `clone_id` of the copy that its class keeps; NULL for that copy.
  clone_id = clone.seq, -- A key within the revision.
  file_id REFERENCES file NOT NULL, -- Joins `files`.
);

-- The files that repeat code found elsewhere.
CREATE VIEW file_redundancy AS SELECT
  f.path, -- The file.
  f.code_lines, -- Its lines that hold code.
  sum(c.redundant_lines) AS redundant_lines, -- Those that would go if every clone were shared.
  f.file_id -- Joins `files`.
FROM clones c JOIN files f USING (file_id) WHERE c.redundant_lines > 0 GROUP BY f.file_id;
