-- title: The dependency table: each third party with its version, pin and licence
-- parameter: name: dependency = % -- The dependency's name; % matches any text
SELECT name, coalesce(version, substr(revision, 1, 12)) AS version, pin, mechanism, license, url,
       path, line, guard, is_reached, license_source, advisory_status, version_range, source_commit
FROM dependencies WHERE name LIKE :name OR declared_name LIKE :name
ORDER BY name, path, line, version, url;
