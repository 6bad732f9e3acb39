-- noun: registered name
-- hint: the view `registrations` lists them
SELECT NULL FROM registrations WHERE name GLOB replace(:name, '%', '*')
UNION ALL SELECT NULL FROM operator_aliases WHERE :name IN (name, alias);

SELECT DISTINCT name FROM registrations;
