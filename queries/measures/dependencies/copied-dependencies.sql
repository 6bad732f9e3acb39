-- id: copied-dependencies
-- dimension: dependencies
-- weight: 2
-- title: Third parties that are pasted into the tree
-- unit: third parties
-- prior: 20
-- step: 0.1
-- lacking: fewer than three third parties are fetched, copied or required
-- reason: A pasted copy is declared nowhere, drifts from its origin, and gets none of its fixes.
-- remedy: Fetch it at a pinned version beside the other dependencies, and keep changes to it as patches.
SELECT file_id, line, name AS symbol, pin = 'vendored' AS amount, pin = 'vendored' OR NOT is_faulty AS population
FROM judged_dependencies;
