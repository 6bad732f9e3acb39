SELECT (SELECT count(*) FROM boundaries) AS boundaries, (SELECT count(*) FROM layer_violations) AS violations;
