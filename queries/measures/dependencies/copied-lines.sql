-- id: copied-lines
-- dimension: dependencies
-- weight: 2
-- title: Lines of others' code that the project carries
-- unit: lines of core and copied code
-- step: 0.05
-- reason: The more of a tree is a copy, the more its maintainers must patch, audit and license by hand.
-- remedy: Fetch the largest copies at pinned versions.
SELECT file_id, code_lines AS amount, code_lines AS population
FROM files WHERE role = 'vendored' AND code_lines > 0
UNION ALL
SELECT file_id, 0, code_lines FROM core_files;
