-- noun: kind of registration
-- hint: the view `registrations` lists them
SELECT NULL FROM registrations WHERE kind LIKE :name;

SELECT DISTINCT kind FROM registrations;
