// The page of `assay conform`, from its JSON.

import { groupBy } from './lib/collections.js';
import { aside, h, section, unknown } from './lib/dom.js';
import { filtered, matcher } from './lib/filters.js';
import { forgeOf } from './lib/forge.js';
import { capitalized, count, counted, shortId } from './lib/format.js';
import { table } from './lib/lists.js';
import { badge, tiles } from './lib/marks.js';
import { href } from './lib/router.js';
import { t } from './lib/words.js';

/** @typedef {import('./lib/forge.js').Forge} Forge */
/**
 * @typedef {{level: string, aspect: string, status: string, weight: string?, design_path: string?,
 *   design_line: number?, design_text: string?, path: string?, line: number, symbol: string?,
 *   message: string, code_text: string?}} Aspect
 * @typedef {{operator: string, name: string, verdict: string, violations: number, warnings: number,
 *   agreed: number, undecided: number, rows: Aspect[], red_because: string?}} Operator
 * @typedef {{name: string, revision: string, kind: string, remote?: string,
 *   verdicts: Record<string, number>, operators: Operator[]}} Conformance
 */

/** @type {Record<string, [import('./lib/marks.js').Tone, string]>} */
const MARKS = {
  violation: ['poor', '✕'],
  red: ['poor', '✕'],
  warning: ['fair', '▲'],
  'sub-healthy': ['fair', '▲'],
  ok: ['good', '✓'],
  healthy: ['good', '✓'],
};

/** @param {string} word A status or a verdict. */
function mark(word) {
  const [tone, shape] = MARKS[word] ?? ['plain', '?'];
  return badge(tone, t(word), shape);
}

/** @param {Forge} forge @param {Aspect} row */
const design = (forge, { design_path, design_line, design_text }) => [
  design_text && h('blockquote', {}, design_text),
  design_path && forge.place(design_path, design_line, true),
];

/** @param {Forge} forge @param {Aspect} row */
const code = (forge, { message, path, line, symbol, code_text }) => [
  message,
  code_text && h('blockquote', {}, h('code', {}, code_text)),
  h(
    'p',
    { class: 'meta' },
    path && forge.place(path, line, true),
    symbol && h('span', { class: 'place' }, symbol),
  ),
];

/** @param {Aspect} row */
const groupOf = ({ status, level }) => (status === 'violation' ? 'violations' : level);

/** @param {Forge} forge @param {Operator} operator */
function record(forge, operator) {
  return [
    h(
      'p',
      {},
      h('b', {}, operator.name),
      ' ',
      h('code', {}, operator.operator),
      ' ',
      mark(operator.verdict),
      operator.red_because && t(' since {0}.', operator.red_because),
    ),
    tiles([
      [count(operator.violations), operator.violations === 1 ? t('violation') : t('violations')],
      [count(operator.warnings), operator.warnings === 1 ? t('warning') : t('warnings')],
      [count(operator.agreed), t('in agreement')],
      [count(operator.undecided), t('unknown')],
    ]),
    ...[...groupBy(operator.rows, groupOf)].map(([level, rows]) =>
      section(
        t(capitalized(level)),
        table(
          level,
          rows,
          [
            {
              title: t('Status'),
              kind: 'narrow',
              cell: ({ status, weight }) => [
                mark(status),
                weight === 'advice' && status !== 'ok' && aside(t('advice')),
              ],
            },
            { title: t('Aspect'), kind: 'narrow', cell: ({ aspect }) => aspect },
            rows.some(({ design_path }) => design_path) && {
              title: t('The design says'),
              kind: 'third',
              cell: (row) => design(forge, row),
            },
            { title: t('The code'), kind: 'wide lead', cell: (row) => code(forge, row) },
          ],
          { first: rows.length },
        ),
      ),
    ),
  ];
}

/** @param {Conformance} conformance @param {import('./lib/router.js').State} state */
function summary({ verdicts, operators }, state) {
  const filters = [
    { name: 'q', label: t('Operator'), hint: t('name or folder') },
    {
      name: 'verdict',
      label: t('Verdict'),
      options: Object.keys(verdicts).map((verdict) => [verdict, t(verdict)]),
    },
  ];
  const worst = (/** @type {Operator} */ { rows }) =>
    rows.find(({ status }) => status === 'violation') ??
    rows.find(({ status, weight }) => status === 'warning' && weight !== 'advice');
  return [
    tiles(Object.entries(verdicts).map(([verdict, size]) => [count(size), t(verdict)])),
    filtered(state, filters, ({ q, verdict }) => {
      const matches = matcher(q);
      const found = operators.filter(
        (each) =>
          (!verdict || each.verdict === verdict) &&
          matches(`${each.name} ${each.operator}`.toLowerCase()),
      );
      const body = table(t('Operators'), found, [
        {
          title: t('Operator'),
          cell: ({ operator }) => h('a', { href: href('operators', { operator }) }, operator),
        },
        { title: t('Verdict'), cell: (each) => mark(each.verdict) },
        { title: t('Violations'), kind: 'number', cell: ({ violations }) => count(violations) },
        { title: t('Warnings'), kind: 'number', cell: ({ warnings }) => count(warnings) },
        { title: t('The worst deviation'), kind: 'wide', cell: (each) => worst(each)?.message },
      ]);
      return {
        status: t(
          '{0} of {1}, the worst first',
          count(found.length),
          counted(operators.length, 'operator'),
        ),
        body,
      };
    }),
  ];
}

/** @param {Conformance} conformance */
export function conformPage(conformance) {
  const { name, kind, revision, operators } = conformance;
  const forge = forgeOf(conformance.remote, kind === 'commit' ? revision : null);
  const render = (/** @type {import('./lib/router.js').State} */ state) => {
    const chosen =
      operators.length === 1
        ? operators[0]
        : operators.find(({ operator }) => operator === state.operator);
    if (chosen) return record(forge, chosen);
    return [
      state.operator ? unknown(t('operator'), state.operator) : null,
      summary(conformance, state),
    ];
  };
  return {
    title: name,
    subtitle: kind === 'commit' ? shortId(revision) : t('the files as they are on disk'),
    views: [
      { id: 'operators', title: t('Design and code'), note: count(operators.length), render },
    ],
  };
}
