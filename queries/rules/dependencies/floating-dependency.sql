-- id: floating-dependency
-- dimension: dependencies
-- severity: error
-- title: Dependencies that follow a branch
-- unit: fetched dependencies
-- reason: A branch moves. The same commit of this project builds different code from one day to the
--   next, and an old release may stop building.
-- remedy: Name a commit id, or at least a release tag.
WITH floating AS (
  -- Git's command line does not tell a branch from a tag, so only custom or the address does.
  SELECT *, version IS NULL OR coalesce(url, '') GLOB '*/branches/*' OR version REGEXP
    '(?i)^(origin|refs/heads|branch)[/-]|^(feature|fix)/|(^|[/._-])(main|master|trunk|head|dev|devel|develop|development|next|nightly|latest|stable|default|branch|maint|x)$' AS is_sure
  FROM fetched_dependencies WHERE pin = 'branch')
SELECT coalesce(pin_path, path) AS path, min(coalesce(pin_line, line)) AS line, name AS symbol,
       iif(is_sure, 'follows ' || coalesce('the branch ' || version, 'the default branch') || coalesce(' of ' || url, ''),
           'is fetched at ' || version || ', which is no commit and does not read as a release') AS message,
       iif(is_sure, 'error', 'note') AS severity
FROM floating GROUP BY file_id, name;

SELECT module, count(DISTINCT file_id || name) AS size FROM fetched_dependencies GROUP BY module;
