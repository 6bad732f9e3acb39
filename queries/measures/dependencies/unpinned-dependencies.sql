-- id: unpinned-dependencies
-- dimension: dependencies
-- weight: 4
-- title: Third parties with no stated version
-- unit: third parties
-- rules: floating-dependency, unversioned-package
-- prior: 20
-- step: 0.1
-- lacking: fewer than three third parties are fetched, copied or required
-- reason: With a branch, an unversioned copy or any system version, two builds of one commit differ, and
--   nobody can tell whether an advisory applies.
-- remedy: Pin a commit or a release, state the least version of a system package, and record a copy's version.
SELECT file_id, line, name AS symbol, NOT has_version AS amount, NOT (has_version AND is_faulty) AS population,
       CASE pin WHEN 'branch' THEN 'floating-dependency' WHEN 'system' THEN 'unversioned-package' END AS rule
FROM judged_dependencies;
