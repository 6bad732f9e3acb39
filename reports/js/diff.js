// The page of `assay diff`, from its JSON.

import { apiView } from './api.js';
import { distinct } from './lib/collections.js';
import { aside, h, section } from './lib/dom.js';
import { filtered, matcher, within } from './lib/filters.js';
import { forgeOf } from './lib/forge.js';
import { capitalized, count, counted, score } from './lib/format.js';
import { pagedList, table } from './lib/lists.js';
import { badge, scoreBar, scoreChange, severityBadge, tiles } from './lib/marks.js';
import { explainMoves } from './lib/moves.js';
import { href } from './lib/router.js';
import { t } from './lib/words.js';

/** @typedef {import('./lib/forge.js').Forge} Forge */
/**
 * @typedef {{rule: string, dimension: string, severity: string, path: string, line: number,
 *   symbol: string, message: string, commit_id: string?, commit_subject: string?,
 *   commit_author: string?, previous_message?: string, reason?: string}} Finding
 * @typedef {{label: string, revision: string, kind: string, score: number?}} Side
 * @typedef {{before: number?, after: number?}} Change
 * @typedef {{path: string, line: number}} Place
 * @typedef {object} Diff
 * @property {string} name
 * @property {string} [remote]
 * @property {Side} base
 * @property {Side} head
 * @property {{failures: string[]}} gate
 * @property {(Change & {id: string, rules: (Change & {id: string, points: number})[]})[]} dimensions
 * @property {(Change & {name: string})[]} measures
 * @property {import('./lib/moves.js').Move[]} moves
 * @property {Finding[]} new
 * @property {Finding[]} worse
 * @property {Finding[]} fixed
 * @property {Finding[]} newly_suppressed
 * @property {number} unchanged
 * @property {(Place & {what: string, reason: string})[]} new_suppressions
 * @property {(Place & {change: string, kind: string, name: string, backends: string[], dtypes: string[]})[]} registrations
 * @property {(Place & {change: string, name: string, before: string?, after: string?})[]} dependencies
 * @property {(Place & {source: string, target: string, includes: number, in_cycle: boolean})[]} module_edges
 * @property {import('./api.js').ApiChange[]} api
 * @property {string?} api_unknown
 * @property {string[]} notices
 */

/** @param {Change} change */
const difference = ({ before, after }) =>
  before === null || after === null ? null : after - before;

/** @param {Diff} diff @returns {import('./lib/lists.js').Column<Change>[]} */
const beforeAndAfter = ({ base, head }) => [
  {
    title: base.label,
    kind: 'number',
    cell: ({ before }) => (before === null ? 'n/a' : count(before)),
  },
  {
    title: head.label,
    kind: 'number',
    cell: ({ after }) => (after === null ? 'n/a' : count(after)),
  },
];

/**
 * Links to the lists that hold findings of these rules.
 * @param {Diff} diff @param {string[]} rules @param {string} [path]
 */
function findingLinks(diff, rules, path) {
  return rules.flatMap((rule) =>
    /** @type {const} */ (['new', 'worse', 'fixed']).flatMap((list) => {
      const size = diff[list].filter(
        (finding) => finding.rule === rule && (!path || finding.path === path),
      ).length;
      const text = `${count(size)} ${t(list)}${rules.length > 1 ? ` ${rule}` : ''}`;
      return size > 0 ? h('div', {}, h('a', { href: href(list, { rule, path }) }, text)) : [];
    }),
  );
}

/** @param {Diff} diff */
function ruleChanges(diff) {
  const rules = diff.dimensions.flatMap(({ id, rules: changed }) =>
    changed
      .filter(({ before, after }) => before !== after)
      .map((rule) => ({ ...rule, dimension: id })),
  );
  return (
    rules.length > 0 &&
    section(
      t('Findings by rule'),
      table(
        t('Findings by rule'),
        rules.sort((a, b) => Math.abs(b.points) - Math.abs(a.points)),
        [
          { title: t('Rule'), kind: 'lead', cell: ({ id }) => h('code', {}, id) },
          { title: t('Dimension'), cell: ({ dimension }) => t(dimension) },
          ...beforeAndAfter(diff),
          { title: t('Findings'), cell: ({ id }) => findingLinks(diff, [id]) },
        ],
        { first: 15 },
      ),
    )
  );
}

/** @param {Diff} diff @param {Forge} before @param {Forge} after */
function summary(diff, before, after) {
  const { base, head, gate } = diff;
  const measures = diff.measures.filter(({ before, after }) => before !== after);
  return [
    tiles([
      [
        [
          `${score(base.score, 2)} → ${score(head.score, 2)} `,
          scoreChange(difference({ before: base.score, after: head.score })),
        ],
        t('total score'),
      ],
      [h('a', { href: href('new') }, count(diff.new.length)), t('new findings')],
      [h('a', { href: href('worse') }, count(diff.worse.length)), t('worse')],
      [h('a', { href: href('fixed') }, count(diff.fixed.length)), t('fixed')],
      [count(diff.unchanged), t('unchanged')],
    ]),
    gate.failures.length > 0 &&
      h(
        'div',
        { class: 'card' },
        badge('poor', t('The gate failed'), '✕'),
        pagedList(gate.failures, (reason) => h('p', {}, reason), { first: 5 }),
      ),
    table(t('Scores'), diff.dimensions, [
      { title: t('Dimension'), kind: 'lead', cell: ({ id }) => t(capitalized(id)) },
      { title: base.label, cell: ({ before }) => scoreBar(before) },
      { title: head.label, cell: ({ after }) => scoreBar(after) },
      {
        title: t('Change'),
        kind: 'number',
        cell: (dimension) => scoreChange(difference(dimension)),
      },
    ]),
    section(
      t('Why the scores moved'),
      explainMoves(diff.moves, {
        before,
        after,
        isScoredTwice: (id) =>
          diff.dimensions.some((each) => each.id === id && difference(each) !== null),
        findings: (move, path) => findingLinks(diff, move.rules, path),
      }),
    ),
    ruleChanges(diff),
    measures.length > 0 &&
      section(
        t('Key measures'),
        table(t('Key measures'), measures, [
          { title: t('Measure'), cell: ({ name }) => name.replaceAll('_', ' ') },
          ...beforeAndAfter(diff),
        ]),
      ),
    diff.notices.map((notice) => aside(notice)),
  ];
}

/** @param {Forge} forge @param {Finding} finding */
function findingEntry(forge, finding) {
  return [
    h(
      'p',
      {},
      severityBadge(finding.severity),
      ' ',
      h('code', { class: 'symbol' }, finding.symbol),
      ' ',
      finding.message,
    ),
    finding.previous_message && aside(t('Before: '), finding.previous_message),
    finding.reason && aside(t('Suppressed because: '), finding.reason),
    h('p', { class: 'meta' }, forge.place(finding.path, finding.line), h('span', {}, finding.rule)),
    finding.commit_id &&
      aside(
        forge.commit(finding.commit_id),
        ` ${finding.commit_author ?? ''}: ${finding.commit_subject ?? ''}`,
      ),
  ];
}

/** @param {string} id @param {Finding[]} findings @param {Forge} forge @returns {import('./lib/router.js').View} */
function findingView(id, findings, forge) {
  const keys = /** @type {const} */ (['dimension', 'rule', 'severity']);
  const filters = [
    { name: 'q', label: t('Search'), hint: t('symbol, message or path') },
    { name: 'path', label: t('Path'), hint: t('a file or a folder') },
    ...keys.map((name) => ({
      name,
      label: t(capitalized(name)),
      options: distinct(findings.map((finding) => finding[name]))
        .sort()
        .map((value) => [value, name === 'rule' ? value : t(value)]),
    })),
  ];
  const result = (/** @type {Record<string, string>} */ values) => {
    const matches = matcher(values.q);
    const isInPlace = within(values.path);
    const found = findings.filter(
      (finding) =>
        isInPlace(finding.path) &&
        keys.every((key) => !values[key] || finding[key] === values[key]) &&
        matches(`${finding.symbol} ${finding.message} ${finding.path}`.toLowerCase()),
    );
    return {
      status: t('{0} of {1}', count(found.length), counted(findings.length, 'finding')),
      body: pagedList(found, (finding) => findingEntry(forge, finding), { first: 40 }),
    };
  };
  return {
    id,
    title: t(capitalized(id)),
    note: count(findings.length),
    render: (state) =>
      findings.length ? filtered(state, filters, result) : h('p', {}, t('None.')),
  };
}

/** @param {Diff} diff @param {Forge} before @param {Forge} after */
function structure(diff, before, after) {
  /** @template {Place & {change?: string}} T @param {string} title @param {T[]} rows @param {import('./lib/lists.js').Column<T>[]} columns */
  const part = (title, rows, columns) => {
    const place = (/** @type {T} */ { change, path, line }) =>
      (change === 'lost' || change === 'removed' ? before : after).place(path, line);
    return section(
      title,
      rows.length
        ? table(title, rows, [...columns, { title: t('Where'), kind: 'lead', cell: place }], {
            first: 25,
          })
        : aside(t('None.')),
    );
  };
  return [
    part(t('Registrations gained or lost'), diff.registrations, [
      {
        title: t('Change'),
        cell: ({ change }) =>
          change === 'gained' ? badge('good', t(change), '+') : badge('poor', t(change), '−'),
      },
      {
        title: t('Name'),
        cell: ({ kind, name }) => [h('code', {}, name), ' ', h('span', { class: 'aside' }, kind)],
      },
      {
        title: t('Backends and types'),
        cell: ({ backends, dtypes }) => [...backends, ...dtypes].join(', '),
      },
    ]),
    part(t('Dependencies that changed'), diff.dependencies, [
      {
        title: t('Change'),
        cell: ({ change }) => badge(change === 'unpinned' ? 'poor' : 'plain', t(change)),
      },
      { title: t('Name'), cell: ({ name }) => h('b', {}, name) },
      { title: t('Before'), cell: (row) => row.before ?? '–' },
      { title: t('After'), cell: (row) => row.after ?? '–' },
    ]),
    part(t('New edges between modules'), diff.module_edges, [
      {
        title: t('Edge'),
        cell: ({ source, target, in_cycle }) => [
          `${source} → ${target} `,
          in_cycle && badge('fair', t('in a cycle'), '↺'),
        ],
      },
      { title: t('Includes'), kind: 'number', cell: ({ includes }) => count(includes) },
    ]),
    part(t('New suppressions in assay.toml'), diff.new_suppressions, [
      { title: t('Of'), cell: ({ what }) => what },
      { title: t('Reason'), cell: ({ reason }) => reason },
    ]),
  ];
}

/** @param {Diff} diff */
export function diffPage(diff) {
  const [before, after] = [diff.base, diff.head].map(({ kind, revision }) =>
    forgeOf(diff.remote, kind === 'commit' ? revision : null),
  );
  return {
    title: diff.name,
    subtitle: `${diff.base.label} → ${diff.head.label}`,
    views: [
      { id: 'summary', title: t('What changed'), render: () => summary(diff, before, after) },
      findingView('new', diff.new, after),
      findingView('worse', diff.worse, after),
      findingView('fixed', diff.fixed, before),
      findingView('suppressed', diff.newly_suppressed, after),
      apiView(diff, before, after),
      { id: 'structure', title: t('Structure'), render: () => structure(diff, before, after) },
    ],
  };
}
