SELECT name, version, revision, pin, license, mechanism, path, line, guard, is_reached, url, upstream,
       version_range, license_source, advisory_status, advisory_note,
       (SELECT group_concat(advisory, ' ') FROM advisory_matches m
        WHERE m.dependency_id = d.dependency_id) AS advisories
FROM dependencies d ORDER BY name, path, line, guard, url;
