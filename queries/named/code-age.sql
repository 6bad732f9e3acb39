-- title: How old each module's source is, and how much of it fixes and features wrote
WITH source AS MATERIALIZED (
  SELECT f.file_id, f.module, h.fix_lines, h.feature_lines, h.known_lines
  FROM files f JOIN file_histories h USING (file_id) WHERE f.role = 'source' AND h.known_lines > 0
), by_age AS (
  SELECT s.module, max(0, ((SELECT time FROM revisions WHERE is_shown) - b.time) / 86400) AS days,
         sum(b.lines) AS lines
  FROM source s CROSS JOIN blame_sums b USING (file_id) GROUP BY 1, 2 HAVING days IS NOT NULL
), running AS (
  SELECT *, sum(lines) OVER (PARTITION BY module ORDER BY days) AS newer,
         sum(lines) OVER (PARTITION BY module) AS total
  FROM by_age
), age AS (
  SELECT module, min(days) FILTER (WHERE 2 * newer >= total) AS median_age_days,
         round(100.0 * total(lines) FILTER (WHERE days < 365) / total, 1) AS percent_under_a_year
  FROM running GROUP BY module
)
SELECT module, sum(known_lines) AS lines, median_age_days, percent_under_a_year,
       round(100.0 * sum(fix_lines) / sum(known_lines), 1) AS percent_from_fixes,
       round(100.0 * sum(feature_lines) / sum(known_lines), 1) AS percent_from_features
FROM source JOIN age USING (module) GROUP BY module ORDER BY 2 DESC, 1;
