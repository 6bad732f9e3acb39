import { distinct, groupBy } from '../lib/collections.js';
import { aside, disclosure, h } from '../lib/dom.js';
import { filtered, matcher } from '../lib/filters.js';
import { count, counted } from '../lib/format.js';
import { table } from '../lib/lists.js';
import { badge, tiles } from '../lib/marks.js';

/** @typedef {import('./model.js').Review} Review */
/** @typedef {import('./model.js').Registration} Registration */
/** @typedef {{name: string, all: Registration[], byBackend: Map<string, Registration[]>}} Kernel */

const MOST_BACKENDS = 9;

/** @param {Registration[]} registrations @returns {string[]} */
const dtypesOf = (registrations) =>
  distinct(registrations.flatMap(({ dtypes }) => JSON.parse(dtypes ?? '[]')));

/** One that lists no type is not limited to any. @param {Registration} registration @param {string} dtype */
function serves(registration, dtype) {
  const dtypes = dtypesOf([registration]);
  return !dtype || dtypes.length === 0 || dtypes.includes(dtype);
}

/** @param {Kernel} kernel @param {string} backend */
const registeredFor = ({ all }, backend) =>
  all.filter((each) => !backend || each.backend === backend || each.backend === 'any');

/** @param {Registration[] | undefined} registrations */
function cell(registrations) {
  if (!registrations) return h('span', { class: 'muted' }, '–');
  const dtypes = dtypesOf(registrations);
  return h('span', { title: dtypes.join(', ') }, '●', dtypes.length > 0 && ` ${dtypes.length}`);
}

/** @param {Review} review @param {Kernel} kernel */
function places(review, kernel) {
  return kernel.all.map((registration) =>
    h(
      'p',
      { class: 'meta' },
      h('b', {}, registration.written_backend),
      review.forge.place(registration.path, registration.line),
      h('span', {}, dtypesOf([registration]).join(', ')),
    ),
  );
}

/** @param {Review} review @param {Kernel} kernel */
function anchor(review, { name }) {
  const test = review.anchors.get(name);
  return test
    ? review.forge.place(test.path, test.line, true)
    : badge('plain', 'none linked');
}

/** @param {Review} review @param {Kernel[]} kernels @param {{backend: string, size: number}[]} columns */
function matrix(review, kernels, columns) {
  const rows = table('Kernels by backend', kernels, [
    {
      title: 'Kernel',
      kind: 'wide',
      cell: (kernel) => disclosure(h('code', {}, kernel.name), () => places(review, kernel)),
    },
    ...columns.map(({ backend, size }) => ({
      title: [backend, h('br'), count(size)],
      kind: 'middle',
      cell: (/** @type {Kernel} */ kernel) => cell(kernel.byBackend.get(backend)),
    })),
    { title: 'Test anchor', cell: (kernel) => anchor(review, kernel) },
  ]);
  return h('div', { class: 'tall' }, rows);
}

/** @param {Review} review @param {import('../lib/router.js').State} state */
function render(review, state) {
  const kernels = [...groupBy(review.kernels, ({ name }) => name)].map(([name, all]) => ({
    name,
    all,
    byBackend: groupBy(all, ({ backend }) => backend),
  }));
  const sizeOf = (/** @type {string} */ backend) =>
    kernels.filter(({ byBackend }) => byBackend.has(backend)).length;
  const backends = distinct(review.kernels.map(({ backend }) => backend)).sort(
    (a, b) => sizeOf(b) - sizeOf(a),
  );
  const columns = backends.slice(0, MOST_BACKENDS).map((backend) => ({ backend, size: sizeOf(backend) }));
  const options = backends.map((backend) => [backend]);
  const filters = [
    { name: 'q', label: 'Kernel', hint: 'part of a name' },
    { name: 'on', label: 'Registered for', subject: 'backend', options, hint: 'Any' },
    { name: 'not', label: 'But not for', subject: 'backend', options, hint: '–' },
    { name: 'dtype', label: 'Data type', options: dtypesOf(review.kernels).sort().map((dtype) => [dtype]), hint: 'Any' },
    { name: 'test', label: 'Test anchor', options: [['linked'], ['none']] },
  ];
  const result = (/** @type {Record<string, string>} */ { q, on, not, dtype, test }) => {
    const hasName = matcher(q);
    const found = kernels.filter(
      (kernel) =>
        hasName(kernel.name.toLowerCase()) &&
        registeredFor(kernel, on).some((registration) => serves(registration, dtype)) &&
        !(not && registeredFor(kernel, not).length > 0) &&
        (!test || review.anchors.has(kernel.name) === (test === 'linked')),
    );
    const body = matrix(review, found, columns);
    return { status: `${count(found.length)} of ${counted(kernels.length, 'kernel')}`, body };
  };
  return [
    tiles([
      [count(kernels.length), 'kernels'],
      [count(review.kernels.length), 'registrations'],
      [count(backends.length), 'backends'],
      [count(kernels.filter(({ name }) => review.anchors.has(name)).length), 'with a test anchor'],
    ]),
    aside(
      '● is registered, with the number of data types; open a name for the types and places. A registration that lists no type counts for every type. Backends that run on one device share its column. A kernel with no anchor may still be tested under another name. ',
      backends.length > MOST_BACKENDS && `The ${MOST_BACKENDS} largest backends have a column.`,
    ),
    filtered(state, filters, result),
  ];
}

/** @param {Review} review @returns {import('../lib/router.js').View[]} */
export function kernelViews(review) {
  return review.kernels.length
    ? [{ id: 'kernels', title: 'Kernels', render: (state) => render(review, state) }]
    : [];
}
