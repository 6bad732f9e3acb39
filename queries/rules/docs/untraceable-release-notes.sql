-- id: untraceable-release-notes
-- dimension: docs
-- severity: note
-- title: Release notes that link to no change
-- unit: sets of release notes
-- reason: Someone who upgrades needs to get from a note to the pull request, issue or commit
--   behind it. Notes that are kept on a forge's release page cannot be read, and are not judged.
-- remedy: End each entry with the number of its pull request or issue.

-- The pages are one set of notes, which the one with the shortest path stands for.
CREATE TABLE scratch.notes AS
SELECT path, file_id, module, sum(change_links) OVER () AS links FROM documents
WHERE kind = 'release-notes' AND change_links IS NOT NULL AND lines >= 15
  AND (path NOT LIKE '%/%' OR path REGEXP '(?i)^(doc|change|release)')
ORDER BY length(path), path LIMIT 1;

SELECT path, 1 AS line,
       coalesce((SELECT text FROM doc_headings h WHERE h.file_id = n.file_id ORDER BY line), file_name(path)) AS symbol,
       'the release notes cite no pull request, issue or commit' AS message, 'release notes' AS identity
FROM scratch.notes n WHERE links = 0;

SELECT module, 1 AS size FROM scratch.notes;
