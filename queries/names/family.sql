-- noun: registry
-- hint: `registrations.family` lists them
SELECT NULL FROM registrations WHERE coalesce(family, '') LIKE :name;

SELECT DISTINCT family FROM registrations;
