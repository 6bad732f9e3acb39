import { fill, h, unknown } from './dom.js';
import { remember } from './router.js';
import { t } from './words.js';

/** @typedef {import('./router.js').State} State */
/**
 * @typedef {object} Filter
 * @property {string} name Its key in the URL.
 * @property {string} label
 * @property {string[][]} [options] Values and their labels; without them it takes text.
 * @property {string} [subject] What a value is, if the label does not say.
 * @property {string} [hint]
 */

/** @param {Filter} filter @param {string} value */
const isKnown = ({ options }, value) =>
  !value || !options || options.some(([option]) => option === value);

/** @param {Filter} filter @param {string} value */
function control(filter, value) {
  const { name, options, hint } = filter;
  if (!options)
    return h('input', { type: 'search', name, value, placeholder: hint, autocomplete: 'off' });
  const choices = [
    ['', hint ?? t('All')],
    ...options,
    ...(isKnown(filter, value) ? [] : [[value]]),
  ];
  return h(
    'select',
    { name },
    choices.map(([option, label]) =>
      h('option', { value: option, selected: option === value }, label ?? option),
    ),
  );
}

/**
 * Controls, and a result that follows them. Their values are kept in the URL.
 * @param {State} state @param {Filter[]} filters
 * @param {(values: Record<string, string>) => {status: string, body: import('./dom.js').Child}} render
 */
export function filtered(state, filters, render) {
  const controls = filters.map((filter) => control(filter, state[filter.name] ?? ''));
  const values = () => Object.fromEntries(controls.map(({ name, value }) => [name, value]));
  const status = h('p', { class: 'status', role: 'status' });
  const result = h('div', { class: 'result' });
  const update = () => {
    const rendered = render(values());
    fill(status, rendered.status);
    const strangers = filters.map(
      (filter, at) =>
        !isKnown(filter, controls[at].value) &&
        unknown(filter.subject ?? filter.label.toLowerCase(), controls[at].value),
    );
    fill(result, strangers, rendered.body);
  };
  const input = () => {
    remember(values());
    update();
  };
  update();
  const labels = filters.map((filter, at) =>
    h('label', {}, h('span', {}, filter.label), controls[at]),
  );
  return h(
    'div',
    {},
    h('div', { class: 'filters', role: 'search', input }, labels),
    status,
    result,
  );
}

/**
 * A test for texts that hold every word of the query, in any case.
 * @param {string} query @returns {(lowerCase: string) => boolean}
 */
export function matcher(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => words.every((word) => text.includes(word));
}

/**
 * A test for paths that are the file, or lie in the folder, in any case.
 * @param {string} place @returns {(path: string) => boolean}
 */
export function within(place) {
  const start = `${place
    .trim()
    .toLowerCase()
    .replace(/^\.?\/|\/+$/g, '')}/`;
  return (path) => start === '/' || `${path.toLowerCase()}/`.startsWith(start);
}
