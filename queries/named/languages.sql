-- title: The files of each language, and how far they were read
SELECT coalesce(language, 'unknown') AS language, count(*) AS files, sum(lines) AS lines,
       count(tier) AS with_symbols, sum(status = 'partial') AS partial,
       sum(status = 'skipped') AS skipped
FROM files GROUP BY 1 ORDER BY lines DESC, 1;
