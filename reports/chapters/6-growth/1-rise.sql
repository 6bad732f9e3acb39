SELECT 'text', 'unknown.history', '{}' FROM scratch.known WHERE NOT has_history;
SELECT 'text', 'growth.span', json_object(
  'commits', count(*), 'people', count(DISTINCT person) FILTER (WHERE NOT is_bot),
  'first', date(min(commit_time), 'unixepoch'), 'last', date(max(commit_time), 'unixepoch'),
  'partial', (SELECT iif(history = 'partial', 'unknown.partial', NULL) FROM scratch.known))
FROM commits HAVING (SELECT has_history FROM scratch.known);

SELECT 'row', 'growth.year', json_object(
  'year', year, 'commits', commits, 'people', people,
  'modules', (SELECT json_group_array(module) FROM (
    SELECT module FROM scratch.activity JOIN scratch.part USING (module)
    WHERE is_shown AND strftime('%Y', since, 'unixepoch') = year ORDER BY lines DESC, module LIMIT 8)))
FROM (SELECT strftime('%Y', commit_time, 'unixepoch') AS year, count(*) AS commits,
             count(DISTINCT person) FILTER (WHERE NOT is_bot) AS people FROM commits GROUP BY 1)
WHERE (SELECT has_history FROM scratch.known) ORDER BY year;

-- Shares of the product's commits are compared, so that a busier year makes nothing rise.
CREATE TABLE scratch.trend AS
WITH whole AS (SELECT a.* FROM scratch.activity a JOIN scratch.part USING (module) WHERE parent IS NULL)
SELECT p.module, p.parent, p.lines, a.last_year, a.year_before, w.last_year AS all_commits, CASE
  WHEN w.last_year < 50 OR w.year_before < 20 THEN NULL
  WHEN a.last_year >= max(10, 0.01 * w.last_year) AND 1.0 * a.last_year / w.last_year >= 1.5 * a.year_before / w.year_before
       AND a.last_year > a.year_before THEN 'growth.rising'
  WHEN p.share >= 0.002 AND a.last_year <= min(2, 0.1 * p.share * w.last_year) AND a.since < k.now - 365 * 86400 THEN 'growth.frozen'
  WHEN a.year_before >= max(10, 0.01 * w.year_before) AND 2.0 * a.last_year / w.last_year <= 1.0 * a.year_before / w.year_before
       THEN 'growth.fading' END AS id
FROM scratch.part p JOIN scratch.activity a USING (module), whole w, scratch.known k;

SELECT 'heading', 'growth.trends', '{}' FROM scratch.known WHERE has_history;
SELECT 'text', CASE WHEN a.last_year < 50 OR a.year_before < 20 THEN 'growth.quiet'
                    WHEN EXISTS (SELECT 1 FROM scratch.trend WHERE id NOT NULL) THEN 'growth.pace' ELSE 'growth.even' END,
       json_object('last', a.last_year, 'before', a.year_before)
FROM scratch.activity a JOIN scratch.part USING (module) WHERE parent IS NULL;

SELECT 'row', 'growth.trend', json_object(
  'module', module, 'trend', id, 'last', last_year, 'before', year_before, 'lines', lines,
  'name', (SELECT word FROM scratch.central c WHERE c.module = t.module AND place = 1),
  'at', (SELECT at FROM scratch.central c WHERE c.module = t.module AND place = 1))
FROM (SELECT *, row_number() OVER (PARTITION BY id ORDER BY abs(last_year - year_before) DESC, lines DESC, module) AS place
      FROM scratch.trend t WHERE id NOT NULL AND NOT EXISTS (SELECT 1 FROM scratch.trend WHERE module = t.parent AND id = t.id)) t
WHERE place <= 6 ORDER BY id = 'growth.rising' DESC, id, place;
