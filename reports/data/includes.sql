-- The first includes of each edge, violations first.
WITH marked AS (
  SELECT *, include_id IN (SELECT include_id FROM layer_violations) AS is_violation FROM module_includes),
ranked AS (
  SELECT *, row_number() OVER (
    PARTITION BY dependency_id ORDER BY is_violation DESC, is_structural DESC, path, line) AS rank
  FROM marked)
SELECT source, target, path, line, header, is_violation, is_structural FROM ranked
WHERE rank <= 300 ORDER BY dependency_id, rank;
