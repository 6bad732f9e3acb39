-- noun: symbol
-- hint: the view `symbols` lists them
SELECT NULL FROM symbols
WHERE qualified_name = :name OR substr(qualified_name, -length(:name) - 2) = '::' || :name
UNION ALL SELECT NULL FROM requalified
WHERE revision_id = (SELECT id FROM shown_revision) AND substr('::' || qualified_name, -length(:name) - 2) = '::' || :name;

SELECT DISTINCT qualified_name FROM symbols WHERE qualified_name NOT NULL;
