-- id: unverified-dependencies
-- dimension: dependencies
-- weight: 1
-- title: Downloads whose content is not fixed
-- unit: fetched third parties
-- rules: download-without-hash, movable-tag
-- prior: 20
-- step: 0.1
-- lacking: fewer than three third parties are fetched, copied or required
-- reason: Only a commit or a hash proves that a build gets what was reviewed. A branch or a bare address
--   counts in full, and a tag, which can be moved, by half.
-- remedy: Name the commit, or give the archive's SHA-256.
WITH graded AS (
  SELECT *, CASE pin WHEN 'branch' THEN 1 WHEN 'url' THEN 1 WHEN 'tag' THEN 0.5 ELSE 0 END AS amount
  FROM judged_dependencies)
SELECT file_id, line, name AS symbol, amount,
       iif(is_faulty OR pin IN ('system', 'vendored'), amount, 1) AS population,
       CASE pin WHEN 'url' THEN 'download-without-hash' WHEN 'tag' THEN 'movable-tag' END AS rule
FROM graded;
