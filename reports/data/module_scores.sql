SELECT module, dimension, round(score, 3) AS score FROM module_scores ORDER BY module, dimension;
