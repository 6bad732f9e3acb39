SELECT 'text', 'verdict.what', json_object(
  'name', name, 'readme', r.path, 'quote', json_array(json_array('prose', r.path, 0)),
  'lines', (SELECT coalesce(sum(lines), 0) FROM scratch.code),
  'files', (SELECT count(*) FROM scratch.code),
  'languages', (SELECT json_group_array(json_object('language', language, 'share', share)) FROM (
    SELECT coalesce(column2, language) AS language, 1.0 * sum(lines) / (SELECT sum(lines) FROM scratch.code) AS share
    FROM scratch.code LEFT JOIN (VALUES ('c++', 'C++'), ('c', 'C'), ('cuda', 'CUDA'), ('hip', 'HIP'), ('python', 'Python'),
      ('opencl', 'OpenCL'), ('metal', 'Metal'), ('glsl', 'GLSL'), ('objective-c++', 'Objective-C++'),
      ('java', 'Java'), ('javascript', 'JavaScript')) ON column1 = language
    GROUP BY 1 HAVING share >= 0.02 ORDER BY 2 DESC, 1)),
  'types', (SELECT json_group_array(json_object('name', name, 'at', at))
            FROM (SELECT * FROM scratch.ranked WHERE place <= 3 ORDER BY place)))
FROM scratch.known LEFT JOIN scratch.readme r ON r.folder = coalesce(nullif(rtrim(root, '/'), ''), '.');

SELECT 'more', iif(score IS NULL, 'verdict.unscored', 'verdict.standing'),
       json_object('score', score, 'low', low, 'high', high, 'standing', standing)
FROM scratch.known, scratch.given;

CREATE TABLE scratch.burden AS
SELECT measure, path, line, symbol, points, total_points,
       row_number() OVER (PARTITION BY measure ORDER BY points DESC, path) AS place
FROM file_burdens WHERE points > 0;

SELECT 'more', 'verdict.weakest', json_object(
  'dimension', 'dimension.' || s.dimension, 'score', s.score, 'rule', m.measure, 'title', m.title,
  'amount', m.amount, 'population', m.population, 'unit', m.unit, 'median', m.value_for_7, 'value', m.value,
  'at', b.path || ':' || coalesce(b.line, 0), 'symbol', b.symbol)
FROM scores s LEFT JOIN measures m ON m.dimension = s.dimension AND m.points_lost > 0
LEFT JOIN scratch.burden b ON b.measure = m.measure AND b.place = 1
WHERE s.score < 10 ORDER BY s.score, s.dimension, m.points_lost DESC, m.measure LIMIT 1;

CREATE TABLE scratch.risk AS
SELECT * FROM (SELECT *, count(*) OVER (PARTITION BY rule) AS places, row_number() OVER (PARTITION BY rule ORDER BY turn) AS place
               FROM (SELECT *, row_number() OVER () AS turn FROM risks))
WHERE place = 1;

SELECT 'more', iif(count(*) > 0, 'verdict.risks', 'verdict.no-risk'), json_object(
  'risks', json_group_array(json_object('title', lower(substr(title, 1, 1)) || substr(title, 2), 'n', places,
                                        'rule', rule, 'rule_title', title,
                                        'at', path || ':' || line, 'symbol', symbol)))
FROM (SELECT * FROM scratch.risk ORDER BY harm DESC, rule)
HAVING (SELECT is_current AND score NOT NULL FROM scratch.known);

SELECT 'text', 'unknown.verdict', '{}' FROM scratch.known WHERE NOT is_current;
SELECT 'text', 'unknown.quotes', '{}' FROM scratch.given WHERE NOT can_quote;

-- Harm is a risk's own, or a headline's weight. Effort is the number of places to mend, which
-- counts by its logarithm because the second place is easier than the first.
CREATE TABLE scratch.task AS
WITH candidates AS (
  SELECT rule, path, line, symbol, message, places, 2 * harm AS harm FROM scratch.risk
  UNION ALL
  SELECT rule, path, line, symbol, message, repeats, weight FROM headlines
  WHERE NOT is_strength AND rule NOT IN (SELECT rule FROM scratch.risk)
)
SELECT *, harm / ln(2 + places) AS worth,
       row_number() OVER (PARTITION BY rule ORDER BY harm / ln(2 + places) DESC, path, line) AS in_rule
FROM candidates;

-- Where findings give fewer than five, the files that cost the total most fill the list.
CREATE TABLE scratch.first AS
SELECT 0 AS tier, worth, rule AS name, 'verdict.task' AS id, json_object(
  'title', r.title, 'at', t.path || ':' || t.line, 'symbol', t.symbol, 'message', rtrim(t.message, '.'),
  'remedy', r.remedy, 'n', t.places, 'rule', t.rule) AS arguments
FROM scratch.task t JOIN rule_results r USING (rule) WHERE in_rule = 1
UNION ALL
SELECT 1, b.total_points, measure, 'verdict.burden', json_object(
  'title', m.title, 'at', b.path || ':' || coalesce(b.line, 0), 'symbol', b.symbol, 'remedy', m.remedy,
  'rule', measure)
FROM scratch.burden b JOIN measures m USING (measure)
WHERE b.place = 1 AND b.total_points >= 0.005
  AND measure NOT IN (SELECT measure FROM scratch.task JOIN rule_results USING (rule) WHERE measure NOT NULL);

SELECT 'heading', 'verdict.first', '{}' FROM scratch.first LIMIT 1;
SELECT 'step', id, arguments FROM scratch.first ORDER BY tier, worth DESC, name LIMIT 5;
