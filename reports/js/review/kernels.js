import { distinct, groupBy } from '../lib/collections.js';
import { aside, disclosure, h } from '../lib/dom.js';
import { filtered, matcher } from '../lib/filters.js';
import { count, counted } from '../lib/format.js';
import { table } from '../lib/lists.js';
import { badge, tiles } from '../lib/marks.js';
import { t } from '../lib/words.js';

/** @typedef {import('./model.js').Review} Review */
/** @typedef {import('./model.js').Registration} Registration */
/** @typedef {{name: string, all: Registration[], byBackend: Map<string, Registration[]>}} Kernel */

const MOST_BACKENDS = 9;

/** @param {Registration[]} registrations @returns {string[]} */
const dtypesOf = (registrations) =>
  distinct(registrations.flatMap(({ dtypes }) => JSON.parse(dtypes ?? '[]')));

/** @param {Registration} registration @param {string} dtype */
function serves(registration, dtype) {
  const dtypes = dtypesOf([registration]);
  // An earlier assay recorded no scope, and no types for a kernel that takes them all.
  const scope = registration.dtype_scope ?? (dtypes.length === 0 ? 'every' : 'listed');
  return !dtype || scope === 'every' || dtypes.includes(dtype);
}

/** @param {Kernel} kernel @param {string} backend */
const registeredFor = ({ all }, backend) =>
  all.filter(
    (each) => each.kind === 'kernel' && (!backend || [backend, 'any'].includes(each.backend)),
  );

/** @param {Registration[] | undefined} registrations */
const runs = (registrations) => registrations?.some(({ kind }) => kind === 'kernel') ?? false;

/** @param {Registration[] | undefined} registrations @param {string | null | undefined} unread */
function cell(registrations, unread) {
  if (!registrations) return h('span', { class: 'muted', title: unread ?? '' }, unread ? '?' : '–');
  if (!runs(registrations)) {
    const falls = registrations.some(({ kind }) => kind === 'fallback');
    return h('span', { class: 'muted' }, falls ? t('fallback') : t('stub'));
  }
  if (registrations.some(({ dtype_scope }) => dtype_scope === 'every')) return t('● all');
  const dtypes = dtypesOf(registrations);
  return h('span', { title: dtypes.join(', ') }, '●', dtypes.length > 0 && ` ${dtypes.length}`);
}

/** What the table cannot be trusted for. @param {Review} review */
function caveats({ backends }) {
  const guessed = backends.filter(({ is_guessed, unread }) => is_guessed && !unread);
  return [
    guessed.length > 0 &&
      aside(
        t(
          'Guessed from the structure of the code, with no profile: {0}.',
          guessed.map(({ device }) => device).join(', '),
        ),
      ),
    ...backends.map(
      ({ device, unread }) => unread && aside(t('{0} is unread: {1}.', device, unread)),
    ),
  ];
}

/** @param {Review} review @param {Kernel} kernel */
function places(review, kernel) {
  return kernel.all.map((registration) =>
    h(
      'p',
      { class: 'meta' },
      h('b', {}, registration.written_backend ?? registration.backend),
      registration.kind !== 'kernel' && badge('plain', t(registration.kind)),
      review.forge.place(registration.path, registration.line),
      h('span', {}, dtypesOf([registration]).join(', ')),
    ),
  );
}

/** @param {Review} review @param {Kernel} kernel */
function anchor(review, { name }) {
  const test = review.anchors.get(name);
  return test ? review.forge.place(test.path, test.line, true) : badge('plain', t('none linked'));
}

/** @param {Review} review @param {Kernel[]} kernels @param {{backend: string, size: number, unread?: string | null}[]} columns */
function matrix(review, kernels, columns) {
  const rows = table(t('Kernels by backend'), kernels, [
    {
      title: t('Kernel'),
      kind: 'wide',
      cell: (kernel) => disclosure(h('code', {}, kernel.name), () => places(review, kernel)),
    },
    ...columns.map(({ backend, size, unread }) => ({
      title: [backend, h('br'), count(size)],
      kind: 'middle',
      cell: (/** @type {Kernel} */ kernel) => cell(kernel.byBackend.get(backend), unread),
    })),
    { title: t('Test anchor'), cell: (kernel) => anchor(review, kernel) },
  ]);
  return h('div', { class: 'tall' }, rows);
}

/** @param {Review} review @param {string[]} backends */
function filtersOf(review, backends) {
  const options = backends.map((backend) => [backend]);
  return [
    { name: 'q', label: t('Kernel'), hint: t('part of a name') },
    { name: 'on', label: t('Registered for'), subject: t('backend'), options, hint: t('Any') },
    { name: 'not', label: t('But not for'), subject: t('backend'), options, hint: '–' },
    {
      name: 'dtype',
      label: t('Data type'),
      options: dtypesOf(review.kernels)
        .sort()
        .map((dtype) => [dtype]),
      hint: t('Any'),
    },
    {
      name: 'test',
      label: t('Test anchor'),
      options: [
        ['linked', t('linked')],
        ['none', t('none')],
      ],
    },
  ];
}

/** @param {Review} review @param {import('../lib/router.js').State} state */
function render(review, state) {
  const kernels = [...groupBy(review.kernels, ({ name }) => name)].map(([name, all]) => ({
    name,
    all,
    byBackend: groupBy(all, ({ backend }) => backend),
  }));
  const sizeOf = (/** @type {string} */ backend) =>
    kernels.filter(({ byBackend }) => runs(byBackend.get(backend))).length;
  const unread = new Map(review.backends.map((backend) => [backend.device, backend.unread]));
  const backends = distinct(review.kernels.map(({ backend }) => backend)).sort(
    (a, b) => sizeOf(b) - sizeOf(a),
  );
  const columns = backends
    .slice(0, MOST_BACKENDS)
    .map((backend) => ({ backend, size: sizeOf(backend), unread: unread.get(backend) }));
  const result = (/** @type {Record<string, string>} */ { q, on, not, dtype, test }) => {
    if (unread.get(not)) {
      return { status: t('No gap is claimed: {0} is unread.', not), body: aside(unread.get(not)) };
    }
    const hasName = matcher(q);
    const found = kernels.filter(
      (kernel) =>
        hasName(kernel.name.toLowerCase()) &&
        (!(on || dtype) || registeredFor(kernel, on).some((each) => serves(each, dtype))) &&
        !(not && [not, 'any', 'unknown'].some((backend) => runs(kernel.byBackend.get(backend)))) &&
        (!test || review.anchors.has(kernel.name) === (test === 'linked')),
    );
    const body = matrix(review, found, columns);
    return {
      status: t('{0} of {1}', count(found.length), counted(kernels.length, 'kernel')),
      body,
    };
  };
  return [
    tiles([
      [count(kernels.length), t('kernels')],
      [count(review.kernels.length), t('registrations')],
      [count(backends.length), t('backends')],
      [
        count(kernels.filter(({ name }) => review.anchors.has(name)).length),
        t('with a test anchor'),
      ],
    ]),
    aside(
      t(
        '● is registered, with the number of data types where they are known; open a name for the types and places. Backends that run on one device share its column. A kernel with no anchor may still be tested under another name. ',
      ),
      backends.length > MOST_BACKENDS &&
        t('The {0} largest backends have a column.', MOST_BACKENDS),
    ),
    ...caveats(review),
    filtered(state, filtersOf(review, backends), result),
  ];
}

/** @param {Review} review @returns {import('../lib/router.js').View[]} */
export function kernelViews(review) {
  return review.kernels.length
    ? [{ id: 'kernels', title: t('Kernels'), render: (state) => render(review, state) }]
    : [];
}
