SELECT dimension AS id, effective_weight, score, low, high, coverage, missing, question, undecidable
FROM scores;
