-- `parameters` is a JSON array of [type, name] or [type, name, default].
FACTS signature OF blob KEY (symbol) (
  symbol INTEGER NOT NULL, template_head TEXT, type TEXT, parameters TEXT, qualifiers TEXT,
);

-- The types of each function, variable, field, alias and class template, as they are written.
CREATE VIEW signatures AS SELECT
  f.path, -- The file.
  s.line, -- The line of the name.
  s.kind, -- As in `symbols`.
  s.qualified_name, -- As in `symbols`.
  g.template_head, -- Such as `template<typename T>`.
  g.type, -- A function's result, a variable's type, or what an alias stands for.
  g.parameters, -- A JSON array with [type, name] or [type, name, default] for each; NULL if there are none.
  g.qualifiers, -- Those of explicit, const, volatile, &, &&, noexcept and `= delete` that it has.
  coalesce(g.template_head || ' ', '') || iif(g.qualifiers GLOB 'explicit*', 'explicit ', '') || iif(s.kind = 'alias', 'using ' || s.name || coalesce(' = ' || g.type, ''), coalesce(g.type || ' ', '') || s.name) || iif(s.kind IN ('function', 'method'), '(' || coalesce((SELECT group_concat(trim((value ->> 0) || ' ' || (value ->> 1)) || coalesce(' = ' || (value ->> 2), ''), ', ') FROM json_each(g.parameters)), '') || ')', '') || coalesce(replace(' ' || g.qualifiers, ' explicit', ''), '') AS signature, -- All of it on one line.
  CASE s.access WHEN 1 THEN 'public' WHEN 2 THEN 'protected' WHEN 3 THEN 'private' END AS access, -- As in `symbols`.
  f.seq AS file_id, -- The file's key.
  s.seq AS symbol_id -- The symbol's key within the file.
FROM file f
JOIN signature g ON g.blob_id = f.blob
JOIN symbol s ON s.blob_id = g.blob_id AND s.seq = g.symbol
WHERE f.revision_id = (SELECT id FROM shown_revision) AND s.kind <> 'macro';

-- The parameters of each function.
CREATE VIEW parameters AS SELECT
  s.path, -- The file.
  s.line, -- The line of the function's name.
  s.qualified_name AS function, -- Its qualified name.
  p.key + 1 AS position, -- From 1.
  p.value ->> 0 AS type, -- As written.
  nullif(p.value ->> 1, '') AS name, -- NULL if it has none.
  p.value ->> 2 AS default_value, -- As written.
  s.file_id, -- The file's key.
  s.symbol_id -- The function's key within the file.
FROM signatures s, json_each(s.parameters) p;
