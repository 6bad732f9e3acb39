SELECT name, test_path AS path, test_line AS line FROM registration_anchors
WHERE kind = 'kernel' AND test_path IS NOT NULL ORDER BY name;
