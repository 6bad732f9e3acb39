-- id: traceable-release-notes
-- dimension: docs
-- severity: strength
-- title: Release notes that link to their changes
-- unit: release notes
-- threshold: min_links = 10
-- reason: A reader gets from each note to the change behind it.
-- remedy: Keep citing a pull request or issue in each entry.
SELECT path, 1 AS line,
       coalesce((SELECT text FROM doc_headings h WHERE h.file_id = d.file_id ORDER BY line), file_name(path)) AS symbol,
       'the release notes cite pull requests, issues or commits ' || change_links || ' times' AS message,
       'release notes' AS identity, min(1, change_links / 200.0) AS stake
FROM documents d WHERE kind = 'release-notes' AND change_links >= :min_links
ORDER BY change_links DESC, path LIMIT 1;

SELECT module, count(*) AS size FROM documents WHERE kind = 'release-notes' GROUP BY module;
