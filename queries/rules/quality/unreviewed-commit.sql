-- id: unreviewed-commit
-- dimension: quality
-- severity: note
-- title: Commits with no trace of review
-- unit: recent commits
-- needs: history
-- about: history
-- status: hidden
-- threshold: min_traced_share = 0.9
-- reason: Where nearly every commit names its pull request or reviewer, one that its author applied
--   to the source with neither probably went round review. A project that leaves no such traces is
--   not judged.
-- remedy: Protect the branch, so that every change arrives through a pull request.

-- A forge that merges by rebase signs as committer with the name in the merger's profile, so
-- another name of the same person is no sign of a direct push.
SELECT f.path, 1 AS line, c.id AS symbol, c.id AS commit_id,
       format('"%s" names no pull request or reviewer, and no reviewed merge brought it in',
              coalesce(c.subject, '')) AS message
FROM recent_commits r CROSS JOIN commits c ON c.id = r.commit_id CROSS JOIN files f USING (file_id)
WHERE NOT r.is_reviewed AND f.role = 'source' AND NOT c.is_bot
  AND c.committer = c.author AND c.intent IS NOT 'chore'
  AND c.commit_time > (SELECT min(commit_time) FROM commits)
  AND (SELECT avg(is_reviewed) FROM recent_commits) >= :min_traced_share;

SELECT f.module, count(*) AS size FROM recent_commits r JOIN files f USING (file_id)
WHERE f.role = 'source' AND (SELECT avg(is_reviewed) FROM recent_commits) >= :min_traced_share
GROUP BY f.module;
