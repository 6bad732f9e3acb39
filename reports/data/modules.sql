SELECT m.module, m.files, m.source_lines, m.level, m.cycle, s.score, m.parent, m.total_source_lines
FROM modules m LEFT JOIN (SELECT module, round(max(total), 3) AS score FROM module_scores GROUP BY module) s
  USING (module)
ORDER BY m.source_lines DESC, m.module;
