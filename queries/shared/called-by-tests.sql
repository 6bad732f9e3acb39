-- scratch.called: the subjects to one of whose symbols calls lead from a test.
-- Needs the table scratch.sought (subject, target) and the threshold max_calls.
CREATE TABLE scratch.callers AS
WITH RECURSIVE caller (subject, target, depth) AS (
  SELECT subject, target, 0 FROM scratch.sought
  UNION
  SELECT c.subject, u.user, c.depth + 1 FROM caller c CROSS JOIN token_references u USING (target)
  WHERE c.depth < :max_calls AND u.user NOT NULL
  UNION
  SELECT c.subject, u.user, c.depth + 1 FROM caller c CROSS JOIN precise_references u USING (target)
  WHERE c.depth < :max_calls AND u.user NOT NULL)
SELECT DISTINCT subject, target FROM caller;

CREATE TABLE scratch.called AS
SELECT DISTINCT subject FROM scratch.callers WHERE target IN (SELECT target FROM test_entries);
