-- title: Each operator's devices, under a key that is alike in different frameworks
-- parameter: name = % -- The operator's name; `%` stands for any text
WITH RECURSIVE cells AS MATERIALIZED (
  SELECT name, device, origin FROM operator_cells WHERE kind = 'kernel' ORDER BY name, device
), named AS MATERIALIZED (
  SELECT name, group_concat(coalesce(device, '?'), ', ') AS devices, max(origin) AS origin,
         lower(file_name(replace(name, '::', '/'))) AS word
  FROM cells GROUP BY name
),
-- A start that ends in a separator, and that most names share, is the framework's own prefix.
starts(start, rest) AS (
  SELECT '', replace(word, '.', '_') FROM named
  UNION ALL
  SELECT start || substr(rest, 1, instr(rest, '_')), substr(rest, instr(rest, '_') + 1)
  FROM starts WHERE instr(rest, '_') > 0
), prefixes AS MATERIALIZED (
  SELECT start FROM starts GROUP BY start
  HAVING start = '' OR (count(*) > 2 AND 2 * count(*) > (SELECT count(*) FROM named))
), bare AS (
  SELECT *, substr(word, 1 + (SELECT max(length(start)) FROM prefixes
                              WHERE substr(replace(word, '.', '_'), 1, length(start)) = start)) AS rest
  FROM named
)
SELECT replace(iif(rest GLOB '*.out' OR rest GLOB '*.*_out', stem(rest), rest), '_', '') AS key,
       name, devices, origin
FROM bare WHERE name GLOB replace(:name, '%', '*') ORDER BY key, name;
