SELECT name, version, revision, pin, license, mechanism, path, line, guard, is_reached
FROM dependencies ORDER BY name, path, line, guard;
