-- id: shared-singleton
-- dimension: abstraction
-- severity: note
-- title: Mutable singletons that many files reach for
-- unit: classes
-- status: hidden
-- threshold: min_files = 5
-- reason: A pool or manager that any file can fetch is a global variable: its users do not show
--   that they depend on it, and no test can give them another.
-- remedy: Create it once near the entry point, and hand it to those that need it.
SELECT path, line, qualified_name AS symbol,
       'is a mutable singleton that at least ' || users || ' files fetch through ' || accessor
         || '()' AS message
FROM singletons WHERE users >= :min_files AND NOT is_registry;

SELECT f.module, count(*) AS size
FROM classes c JOIN files f USING (file_id) WHERE f.role = 'source' GROUP BY f.module;
