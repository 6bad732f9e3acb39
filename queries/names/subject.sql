-- noun: symbol, registered name or path
-- hint: the views `symbols`, `registrations` and `files` list them
SELECT NULL FROM registrations WHERE name = :name
UNION ALL SELECT NULL FROM files WHERE is_under(path, rtrim(:name, '/'))
UNION ALL SELECT NULL FROM symbols
WHERE qualified_name = :name OR substr(qualified_name, -length(:name) - 1) = ':' || :name
UNION ALL SELECT NULL FROM test_links
WHERE target = :name OR substr(target, -length(:name) - 1) = '.' || :name;

SELECT name FROM registrations UNION SELECT qualified_name FROM symbols UNION SELECT path FROM files;
