-- id: vague-commit-message
-- dimension: quality
-- severity: note
-- title: Vague commit subjects
-- unit: recent commits
-- needs: history
-- about: history
-- status: advisory
-- reason: A subject made only of generic words, such as "fix bug" or "update", tells a reader of
--   the log or of blame nothing. A short subject that names its object is fine.
-- remedy: Say what changed and where, and check the subject when a pull request is squashed.
SELECT f.path, 1 AS line, c.id AS symbol, c.id AS commit_id,
       iif(c.subject IS NULL, 'the commit has no message',
           format('the subject "%s" does not say what changed', c.subject)) AS message
FROM recent_commits r CROSS JOIN commits c ON c.id = r.commit_id CROSS JOIN files f USING (file_id)
WHERE NOT c.is_bot AND replace(coalesce(c.subject, ''), '_', ' ') REGEXP
  '(?i)^(?:[^\pL\pN]|\([#!]\d+\)|\b\w+=\w+|\b(?:a|again|and|another|few|little|minor|misc|more'
  || '|first|my|of|other|quick|several|small|some|the|this|tiny|various|it|bugs?|bugfix(?:es)?|fixbugs?'
  || '|hotfix|fix(?:e[sd]|ing|up)?|chang(?:e[sd]?|ing)|updat(?:e[sd]?|ing)|modif(?:y|ied|ications?)'
  || '|add(?:ed)?|edits?|tweaks?|adjust|improve(?:ments?)?|refine|polish|optimi[sz]e|codes?|commit'
  || '|errors?|files?|issues?|problems?|stuff|things?|wip|te?mp|test|try|save|work|done|ok|oops|up)\b'
  || '|修改|修复|修正|更新|提交|优化|调整|完善|整改|代码|文件|问题|错误|一些|若干|部分|临时|小|了)*$'
  AND (c.subject IS NULL OR c.subject NOT LIKE 'first%'
       OR c.commit_time > (SELECT min(commit_time) FROM commits));

SELECT f.module, count(*) AS size FROM recent_commits r JOIN files f USING (file_id) GROUP BY f.module;
