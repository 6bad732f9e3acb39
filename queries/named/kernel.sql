-- title: Where one name is registered, under its aliases too
-- parameter: name: registration -- The kernel's, operator's or pass's name; `%` stands for any text
WITH names AS (
  SELECT name FROM operator_aliases WHERE alias = :name AND name IS NOT NULL
  UNION SELECT alias FROM operator_aliases WHERE name = :name
)
SELECT name, kind, family, backend, layout, implementation, dtypes, guard, path, line, via
FROM registrations
WHERE name GLOB replace(:name, '%', '*') OR name IN names
ORDER BY name, kind, backend, path, line;
