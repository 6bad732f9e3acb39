SELECT measure, path, line, symbol, round(amount, 1) AS amount, round(population, 1) AS population, round(points, 4) AS points
FROM (SELECT *, row_number() OVER (PARTITION BY measure ORDER BY points DESC, path) AS place FROM file_burdens WHERE points > 0)
WHERE place <= 30 ORDER BY measure, place;
