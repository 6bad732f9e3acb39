-- title: Registered names with no link to a test, or only weak ones
-- parameter: kind: registration-kind = kernel -- What is registered: kernel, operator, pass and so on, or % for all
-- parameter: strength = 1 -- The weakest link that counts as a test, from 1 to 3
SELECT kind, name, path, line, link AS best_link, test_path
FROM registration_anchors
WHERE kind LIKE :kind AND coalesce(strength, 0) < CAST(:strength AS INTEGER)
ORDER BY kind, name;
