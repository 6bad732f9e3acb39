/**
 * A query's result as the C++ class PackedTable writes it: by column, with each text stored once.
 * @typedef {Record<string, {texts?: string[], cells: (number | null)[]}>} PackedTable
 */

/** @param {PackedTable} table @returns {any[]} An object for each row. */
export function unpack(table) {
  const columns = Object.entries(table);
  return columns[0][1].cells.map((_, position) => {
    /** @type {Record<string, unknown>} */
    const row = {};
    for (const [name, { texts, cells }] of columns) {
      const cell = cells[position];
      row[name] = texts && cell !== null ? texts[cell] : cell;
    }
    return row;
  });
}

/**
 * Groups come in the order of their first items.
 * @template T, Key
 * @param {Iterable<T>} items @param {(item: T) => Key} keyOf @returns {Map<Key, T[]>}
 */
export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** @template T @param {readonly T[]} items @param {(item: T) => number} valueOf */
export const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0);

/** @template T @param {Iterable<T>} items */
export const distinct = (items) => [...new Set(items)];
