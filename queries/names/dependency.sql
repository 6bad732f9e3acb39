-- noun: dependency
-- hint: leave the name out to list them
SELECT NULL FROM dependencies WHERE name LIKE :name OR declared_name LIKE :name;

SELECT name FROM dependencies;
