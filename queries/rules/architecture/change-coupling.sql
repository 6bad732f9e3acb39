-- id: change-coupling
-- dimension: architecture
-- severity: note
-- title: Files that change together across modules
-- unit: source files that change often
-- needs: history
-- about: history
-- threshold: min_commits = 8
-- threshold: min_share = 0.6
-- reason: Two files in different modules that are nearly always edited together, though neither
--   includes the other, share knowledge that no interface states. Forgetting one is easy.
-- remedy: Keep what they share in one place, or generate one from the other.
WITH pair AS MATERIALIZED (
  SELECT c.* FROM co_changes c
  CROSS JOIN files f ON f.file_id = c.file_id CROSS JOIN files p ON p.file_id = c.partner_id
  WHERE c.together >= :min_commits AND c.together >= :min_share * max(c.commits, c.partner_commits)
    AND f.role = 'source' AND p.role = 'source'
    AND f.code_lines IS NOT NULL AND p.code_lines IS NOT NULL
    AND (f.module, p.module) NOT IN (SELECT module, ancestor FROM module_ancestors UNION
                                     SELECT ancestor, module FROM module_ancestors)
    AND NOT (f.is_header <> p.is_header AND stem(f.path) = stem(p.path))
), used AS MATERIALIZED (
  -- Including a file's header is a stated dependency on it too.
  SELECT DISTINCT stem(path) AS user, stem(target) AS header FROM includes
  WHERE target_id IS NOT NULL AND file_id IN (
    SELECT file_id FROM files
    WHERE stem(path) IN (SELECT stem(path) FROM pair UNION SELECT stem(partner) FROM pair))
    AND stem(path) <> stem(target)
), joined AS MATERIALIZED (
  -- Between namesakes the stem says nothing, since each includes its own header.
  SELECT p.file_id, p.partner_id FROM pair p
  CROSS JOIN files f ON f.file_id IN (p.file_id, p.partner_id)
  CROSS JOIN files other ON other.file_id = p.file_id + p.partner_id - f.file_id
  CROSS JOIN includes i ON i.file_id = f.file_id CROSS JOIN files t ON t.file_id = i.target_id
  WHERE stem(p.path) = stem(p.partner) AND stem(t.path) = stem(p.path) AND t.module = other.module
), ranked AS (
  SELECT p.*, s.line, s.qualified_name,
         row_number() OVER (PARTITION BY p.file_id
                            ORDER BY p.together DESC, p.partner, s.end_line - s.line DESC, s.line) AS place
  FROM pair p CROSS JOIN symbols s USING (file_id)
  WHERE s.kind <> 'namespace' AND s.qualified_name IS NOT NULL
    AND (p.file_id, p.partner_id) NOT IN joined
    AND NOT EXISTS (SELECT 1 FROM used WHERE (user, header) IN (
      VALUES (stem(p.path), stem(p.partner)), (stem(p.partner), stem(p.path))))
)
SELECT path, line, qualified_name AS symbol, file_name(partner) AS identity,
       format('%d of this file''s %d recent commits also changed %s, in another module, and neither includes the other',
              together, commits, partner) AS message
FROM ranked WHERE place = 1;

SELECT f.module, count(*) AS size FROM files f JOIN file_histories h USING (file_id)
WHERE f.role = 'source' AND f.code_lines IS NOT NULL AND h.recent_commits >= :min_commits
GROUP BY f.module;
