import { distinct } from '../lib/collections.js';
import { aside, h } from '../lib/dom.js';
import { filtered, matcher } from '../lib/filters.js';
import { count, counted, shortId } from '../lib/format.js';
import { table } from '../lib/lists.js';
import { badge, tiles } from '../lib/marks.js';

/** @typedef {import('./model.js').Review} Review */
/** @typedef {import('./model.js').Dependency} Dependency */

const EXACT_PINS = ['submodule', 'commit', 'hash', 'vendored'];
const LOOSE_PINS = ['branch', 'url'];

/** @param {string} pin */
function pinBadge(pin) {
  if (EXACT_PINS.includes(pin)) return badge('good', pin, '✓');
  if (LOOSE_PINS.includes(pin)) return badge('poor', pin, '■');
  return pin === 'tag' ? badge('fair', pin, '▲') : badge('plain', pin);
}

/** @param {Review} review @param {Dependency[]} rows */
function dependencyTable(review, rows) {
  return table(
    'Dependencies',
    rows,
    [
      { title: 'Name', kind: 'lead', cell: ({ name }) => h('b', {}, name) },
      {
        title: 'Version',
        cell: ({ version, revision }) =>
          h(
            'span',
            { title: revision },
            version ?? (revision && h('code', {}, shortId(revision))) ?? '–',
          ),
      },
      { title: 'Pin', cell: ({ pin }) => pinBadge(pin) },
      {
        title: 'Licence',
        cell: ({ license }) => license ?? h('span', { class: 'muted' }, 'unknown'),
      },
      { title: 'Through', cell: ({ mechanism }) => mechanism },
      {
        title: 'Declared in',
        kind: 'wide',
        cell: ({ path, line, guard, is_reached }) => [
          review.forge.place(path, line),
          is_reached === 0 && [' ', badge('plain', 'never reached')],
          guard && h('div', { class: 'aside clipped', title: guard }, `if ${guard}`),
        ],
      },
    ],
    { first: 60 },
  );
}

/** @param {Review} review @param {import('../lib/router.js').State} state */
function render(review, state) {
  const all = review.dependencies;
  if (all.length === 0)
    return h('p', {}, 'The build declares no third-party code that assay could read.');
  const names = (/** @type {(row: Dependency) => unknown} */ test) =>
    count(distinct(all.filter(test).map(({ name }) => name)).length);
  const filters = [
    { name: 'q', label: 'Search', hint: 'name, licence or file' },
    {
      name: 'pin',
      label: 'Pin',
      options: distinct(all.map(({ pin }) => pin))
        .sort()
        .map((pin) => [pin]),
    },
  ];
  return [
    tiles([
      [names(() => true), 'dependencies'],
      [names(({ pin }) => EXACT_PINS.includes(pin)), 'pinned exactly'],
      [names(({ pin }) => LOOSE_PINS.includes(pin)), 'on a branch or a bare URL'],
      [names(({ license }) => license), 'with a known licence'],
    ]),
    aside(
      'A dependency has a row for each alternative that the build can choose. Licences are read from the tree only.',
    ),
    filtered(state, filters, ({ q, pin }) => {
      const matches = matcher(q);
      const found = all.filter(
        (row) =>
          (!pin || row.pin === pin) &&
          matches(`${row.name} ${row.license ?? ''} ${row.path}`.toLowerCase()),
      );
      return {
        status: `${count(found.length)} of ${counted(all.length, 'declaration')}`,
        body: dependencyTable(review, found),
      };
    }),
  ];
}

/** @param {Review} review @returns {import('../lib/router.js').View} */
export function thirdPartyView(review) {
  return { id: 'third-parties', title: 'Third parties', render: (state) => render(review, state) };
}
