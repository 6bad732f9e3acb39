-- The index's commits that were scanned as the shown one was, each once.
WITH shown AS (SELECT * FROM revision WHERE id = (SELECT id FROM shown_revision)),
comparable AS (
  SELECT r.*, row_number() OVER (PARTITION BY r.commit_id ORDER BY r.id <> shown.id, r.id DESC) AS rank
  FROM revision r, shown
  WHERE r.is_complete AND (r.kind = 'commit' OR r.id = shown.id) AND r.engine = shown.engine
    AND (SELECT policy FROM verdict WHERE revision_id = r.id) IS (SELECT policy FROM verdict WHERE revision_id = shown.id)
    AND r.subfolder IS shown.subfolder AND r.name IS shown.name
    AND (r.history = 'none') IS (shown.history = 'none'))
SELECT r.commit_id AS revision, r.label, r.time, r.score AS total, s.dimension, s.score
FROM comparable r JOIN score s ON s.revision_id = r.id
WHERE r.rank = 1 ORDER BY r.time, r.id, s.seq;
