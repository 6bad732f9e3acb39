-- The gravest first, and within a rule the weightiest cause first.
SELECT f.rule, f.severity, f.path, f.line, f.symbol, f.message, f.module,
       iif(count(*) OVER same_cause > 1, min(f.fingerprint) OVER same_cause, NULL) AS cause,
       coalesce(f.commit_id, (
         SELECT b.commit_id FROM blame b WHERE b.file_id = f.file_id AND b.last_line >= f.line
         ORDER BY b.last_line LIMIT 1)) AS "commit"
FROM findings f JOIN rule_results r USING (rule)
WINDOW same_cause AS (PARTITION BY f.rule, coalesce(f.cause, f.fingerprint))
ORDER BY instr('error warning note strength', f.severity), r.gain DESC, f.rule,
         sum(f.amount) OVER same_cause DESC, f.amount DESC, f.path, f.line, f.fingerprint;
