-- id: non-virtual-destructor
-- dimension: abstraction
-- severity: warning
-- title: Polymorphic bases without a virtual destructor
-- unit: polymorphic base classes
-- reason: Deleting an object through a pointer to such a base is undefined behaviour: the
--   subclass's destructor does not run.
-- remedy: Declare the destructor virtual, or protected if nothing may delete through the base.
CREATE TABLE scratch.judged AS
SELECT c.*, f.module FROM classes c JOIN files f USING (file_id)
WHERE f.role = 'source' AND c.is_polymorphic AND (c.subclasses > 0 OR c.is_abstract)
  AND c.destructor IS NOT NULL;

-- Only the topmost such class: mending it mends all below.
SELECT path, line, qualified_name AS symbol,
       'has virtual methods' || iif(subclasses > 0, ' and subclasses', '')
         || ', but its destructor is public and not virtual' AS message,
       -- Tokens do not show whether anything is deleted through it.
       0 AS stake
FROM scratch.judged
WHERE destructor = 'public'
  AND class_id NOT IN (SELECT i.class_id FROM inheritance i
                       JOIN classes b ON b.class_id = i.base_id WHERE b.is_polymorphic);

SELECT module, count(*) AS size FROM scratch.judged GROUP BY module;
