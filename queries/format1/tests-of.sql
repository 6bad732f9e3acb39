-- title: The tests of a symbol, kernel, operator or pass, strongest link first
-- parameter: name -- A registered name, or a symbol's name with or without its scope
SELECT target_kind, target, kind AS link, strength, path, line, test
FROM test_links
WHERE target = :name
   OR substr(target, -length(:name) - 1) IN (':' || :name, '.' || :name)
ORDER BY strength DESC, target_kind, target, path, line, test;
