-- id: traceable-history
-- dimension: quality
-- severity: strength
-- title: Changes that can be traced to their review
-- unit: recent commits
-- needs: history
-- about: history
-- threshold: min_share = 0.9
-- threshold: min_commits = 20
-- reason: When commits name their pull request or reviewer, blame leads from any line to the
--   discussion behind it.
-- remedy: Keep merging through pull requests.
WITH total AS (SELECT count(*) AS commits, sum(is_reviewed) AS traced FROM recent_commits)
SELECT f.path, 1 AS line, c.id AS symbol, c.id AS commit_id, 'history' AS identity,
       format('%,d of the last %,d commits came through a pull request or name a review',
              t.traced, t.commits) AS message,
       -- No one symbol earns this.
       0 AS stake
FROM total t CROSS JOIN recent_commits r CROSS JOIN commits c ON c.id = r.commit_id
CROSS JOIN files f USING (file_id)
WHERE r.is_reviewed AND t.commits >= :min_commits AND t.traced >= :min_share * t.commits
ORDER BY f.role <> 'source', c.commit_time DESC, c.id LIMIT 1;

SELECT f.module, count(*) AS size FROM recent_commits r JOIN files f USING (file_id) GROUP BY f.module;
