SELECT name, revision, kind, subfolder, remote, time, score AS total, low, high, policy, cpp_files, cpp_lines
FROM revisions, (SELECT count(*) AS cpp_files, sum(lines) AS cpp_lines FROM files WHERE tier IS NOT NULL)
WHERE is_shown;
