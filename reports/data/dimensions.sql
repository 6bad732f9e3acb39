SELECT dimension AS id, effective_weight, score, burden, coverage, burden_for_9, burden_for_7, burden_for_5,
       question, undecidable
FROM scores;
