-- title: The files that cost most points
-- parameter: measure = % -- A measure or a dimension
SELECT path, line, symbol, measure, round(amount, 1) AS amount, round(population, 1) AS population,
       round(points, 4) AS points
FROM file_burdens WHERE measure LIKE :measure OR dimension LIKE :measure
ORDER BY total_points DESC, path, measure;
