import { distinct, groupBy } from '../lib/collections.js';
import { aside, disclosure, h } from '../lib/dom.js';
import { filtered, matcher } from '../lib/filters.js';
import { count, counted, shortId } from '../lib/format.js';
import { table } from '../lib/lists.js';
import { badge, tiles } from '../lib/marks.js';
import { href } from '../lib/router.js';
import { t } from '../lib/words.js';

/** @typedef {import('./model.js').Review} Review */
/** @typedef {import('./model.js').Dependency} Dependency */
/** @typedef {ReturnType<typeof libraryOf>} Library */

/**
 * A library is in the first of these groups that has one of its pins, so the groups add up.
 * @type {{id: string, label: string, tone: import('../lib/marks.js').Tone, shape?: string, pins: string[]}[]}
 */
const GROUPS = [
  { id: 'not-pinned', label: t('not pinned'), tone: 'poor', shape: '■', pins: ['branch', 'url'] },
  { id: 'by-tag', label: t('pinned by a tag'), tone: 'fair', shape: '▲', pins: ['tag'] },
  {
    id: 'exact',
    label: t('pinned exactly'),
    tone: 'good',
    shape: '✓',
    pins: ['submodule', 'commit', 'hash', 'vendored'],
  },
  { id: 'not-read', label: t('pin unknown'), tone: 'plain', pins: ['unknown'] },
  { id: 'installed', label: t('from the system'), tone: 'plain', pins: ['system'] },
];

const PINS = [
  ['submodule', t('git records the commit.')],
  ['commit', t('The build names a commit, which cannot change.')],
  ['hash', t('The download is checked against a hash.')],
  ['vendored', t('A copy is kept in this repository.')],
  ['tag', t('The build names a tag or a release, which its owner can move.')],
  ['branch', t('The build takes whatever the branch holds that day.')],
  ['url', t('The download is checked against nothing.')],
  ['system', t('The build uses whichever version is installed.')],
  ['unknown', t('The pin is computed, or is in a file that assay does not read.')],
];

/** The most alarming first. */
const STATUSES = ['affected', 'could not be matched', 'no match'];

/** @param {Dependency[]} rows The declarations of one library. */
function libraryOf(rows) {
  const reached = rows.filter((row) => row.is_reached !== 0);
  const used = reached.length > 0 ? reached : rows;
  const group = GROUPS.find(({ pins }) => used.some(({ pin }) => pins.includes(pin))) ?? GROUPS[3];
  const main = used.find(({ pin }) => group.pins.includes(pin)) ?? used[0];
  return {
    rows,
    used,
    group,
    main,
    licenses: distinct(used.flatMap(({ license }) => license ?? [])),
    status: STATUSES.find((status) => used.some((row) => row.advisory_status === status)),
    text: rows
      .map((row) => [row.name, row.license, row.path, row.url, row.advisories].join(' '))
      .join(' ')
      .toLowerCase(),
  };
}

/** @param {string} text */
const muted = (text) => h('span', { class: 'muted' }, text);

/** @param {Dependency} row */
function pinBadge({ pin }) {
  const group = GROUPS.find(({ pins }) => pins.includes(pin));
  return badge(group?.tone ?? 'plain', pin, group?.shape);
}

/** @param {Dependency} row */
function versionOf({ version, version_range, revision }) {
  const shown = version_range ?? version ?? (revision && h('code', {}, shortId(revision)));
  return h('span', { title: revision }, shown ?? '–');
}

/** Only a complete web address becomes a link. @param {Dependency} row */
function address({ url, upstream }) {
  const text = url ?? (upstream && `https://${upstream}`);
  if (!text) return null;
  const link = /^https?:\/\/[^\s$]+$/.test(text) && h('a', { href: text, rel: 'noreferrer' }, text);
  return h('div', { class: 'aside clipped', title: text }, link || text);
}

/** @param {Review} review @param {Dependency} row */
function declaration(review, row) {
  return [
    review.forge.place(row.path, row.line),
    ' ',
    muted(row.mechanism),
    row.is_reached === 0 && badge('plain', t('never reached')),
    address(row),
    row.guard && h('div', { class: 'aside clipped', title: row.guard }, t('if {0}', row.guard)),
  ];
}

/** @param {Review} review @param {Library} library */
function sources(review, { rows, main }) {
  const others = rows.filter((row) => row !== main);
  const list = () =>
    others.map((row) =>
      h('div', {}, pinBadge(row), ' ', versionOf(row), ' ', declaration(review, row)),
    );
  return [
    declaration(review, main),
    others.length > 0 && disclosure(counted(others.length, 'alternative'), list),
  ];
}

/** @param {Library} library */
function licenseCell({ licenses, used }) {
  if (licenses.length === 0) return muted(t('unknown'));
  const origins = distinct(used.flatMap(({ license_source }) => license_source ?? []));
  return [
    licenses.join('; '),
    origins.map((from) => h('div', { class: 'aside' }, t('from the {0}', from))),
  ];
}

/** @param {Library} library */
function advisoryCell({ status, used }) {
  if (!status) return '–';
  const ids = distinct(used.flatMap(({ advisories }) => advisories?.split(' ') ?? []));
  if (ids.length > 0)
    return disclosure(badge('poor', count(ids.length), '■'), () => ids.join(', '));
  const note = used.find((row) => row.advisory_status === status)?.advisory_note;
  return [t(status), note && h('div', { class: 'aside' }, note)];
}

/** @param {Review} review @param {Library[]} libraries */
function libraryTable(review, libraries) {
  return table(
    t('Dependencies'),
    libraries,
    [
      { title: t('Name'), kind: 'lead', cell: ({ main }) => h('b', {}, main.name) },
      { title: t('Version'), cell: ({ main }) => versionOf(main) },
      { title: t('Pin'), cell: ({ main }) => pinBadge(main) },
      { title: t('Licence'), cell: licenseCell },
      libraries.some(({ status }) => status) && { title: t('Advisories'), cell: advisoryCell },
      { title: t('Source'), kind: 'wide', cell: (library) => sources(review, library) },
    ],
    { first: 60 },
  );
}

/** @param {Library[]} all */
function summary(all) {
  const licensed = all.filter(({ licenses }) => licenses.length > 0).length;
  const explained = () =>
    h(
      'dl',
      {},
      PINS.map(([pin, meaning]) => [h('dt', {}, h('b', {}, pin)), h('dd', {}, meaning)]),
    );
  return [
    tiles([
      [count(all.length), t('libraries')],
      ...GROUPS.map(({ id, label }) => {
        const size = count(all.filter(({ group }) => group.id === id).length);
        const link = h('a', { href: href('third-parties', { pin: id }) }, size);
        return /** @type {[Element, string]} */ ([link, label]);
      }),
    ]),
    aside(
      t(
        'A library counts once, by the loosest pin that a build can fetch. The licence is known for {0} of {1}. ',
        count(licensed),
        count(all.length),
      ),
      !all.some(({ status }) => status) && t('Vulnerabilities were not checked: see --advisories.'),
    ),
    disclosure(t('The kinds of pin'), explained),
  ];
}

/** @param {Review} review @param {import('../lib/router.js').State} state */
function render(review, state) {
  const all = [...groupBy(review.dependencies, ({ name }) => name).values()].map(libraryOf);
  if (all.length === 0)
    return h('p', {}, t('The build declares no third-party code that assay could read.'));
  const filters = [
    { name: 'q', label: t('Search'), hint: t('name, licence, URL or file') },
    { name: 'pin', label: t('Pin'), options: GROUPS.map(({ id, label }) => [id, label]) },
  ];
  return [
    ...summary(all),
    filtered(state, filters, ({ q, pin }) => {
      const matches = matcher(q);
      const hasPin = (/** @type {Library} */ { group, rows }) =>
        !pin || group.id === pin || rows.some((row) => row.pin === pin);
      const found = all.filter((library) => hasPin(library) && matches(library.text));
      return {
        status: t('{0} of {1}', count(found.length), counted(all.length, 'library', 'libraries')),
        body: libraryTable(review, found),
      };
    }),
  ];
}

/** @param {Review} review @returns {import('../lib/router.js').View} */
export function thirdPartyView(review) {
  return {
    id: 'third-parties',
    title: t('Third parties'),
    render: (state) => render(review, state),
  };
}
