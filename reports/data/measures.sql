SELECT measure AS id, dimension, title, reason, remedy, score, low, high, weight, points_lost, value_for_7
FROM measures ORDER BY measure_id;
