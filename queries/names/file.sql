-- noun: file
-- hint: the view `files` lists them
SELECT NULL FROM files WHERE path = :name OR substr(path, -length(:name) - 1) = '/' || :name;

SELECT path FROM files;
