/** What assay wrote into the page. `words` is the catalogue, unless the language is English. */
export const page = JSON.parse(document.getElementById('data')?.textContent ?? '');

/** @type {Map<string, string>} */
const words = new Map(Object.entries(page.words ?? {}));

/** @param {string} english */
export const isTranslated = (english) => words.has(english);

/**
 * A text of assay's own in the page's language. A test finds each literal in the catalogue.
 * @param {string} english `{0}` stands for the first value.
 * @param {unknown[]} values
 */
export function t(english, ...values) {
  const text = words.get(english) ?? english;
  return values.length ? text.replace(/\{(\d)\}/g, (_, at) => String(values[at])) : text;
}
