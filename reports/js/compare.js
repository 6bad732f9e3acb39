// The page of `assay compare`, from its JSON.

import { aside, h, section } from './lib/dom.js';
import { filtered, matcher } from './lib/filters.js';
import { capitalized, count, counted, percent, range, shortId, signed } from './lib/format.js';
import { table } from './lib/lists.js';
import { scoreBar } from './lib/marks.js';
import { href } from './lib/router.js';

/**
 * @typedef {{device: string, kernels: number, is_guessed: boolean, unread: string?}} Backend
 * @typedef {{label: string, revision: string, kind: string, own_lines: number, risks: number?,
 *   against_first: {measure: string, total_points: number}[], operators: number,
 *   operators_are_whole: boolean, backends: Backend[]}} Repository
 * @typedef {{score: number?, low: number?, high: number?, missing: string?, value?: number | null}} Result
 * @typedef {{id: string, dimension?: string, title?: string, unit?: string, verdict: string,
 *   results: Result[]}} Contest
 * @typedef {{key: string, cells: ({names: string[], devices: string[]} | null)[]}} Operator
 * @typedef {{policy: string?, repositories: Repository[], total: Contest, dimensions: Contest[],
 *   measures: Contest[], operators: Operator[], notices: string[]}} Field
 */

/** @param {Result} result @param {Contest} contest */
function resultCell(result, { unit }) {
  if (result.score === null) return h('span', { class: 'muted' }, result.missing ?? 'not measured');
  const share = result.value != null && `; ${percent(result.value)} of ${unit}`;
  return [scoreBar(result.score), h('div', { class: 'aside' }, range(result), share)];
}

/**
 * @param {Field} field @param {string} title @param {Contest[]} contests
 * @param {(contest: Contest) => import('./lib/dom.js').Child} name
 */
function contestTable({ repositories }, title, contests, name) {
  return table(title, contests, [
    { title, kind: 'lead', cell: name },
    ...repositories.map(({ label }, at) => ({
      title: label,
      kind: 'even',
      cell: (/** @type {Contest} */ contest) => resultCell(contest.results[at], contest),
    })),
    { title: 'Verdict', kind: 'wide', cell: ({ verdict }) => verdict },
  ]);
}

/** @param {Field} field */
function overview(field) {
  const name = (/** @type {Contest} */ { id }) =>
    id === 'total' ? h('b', {}, 'Total') : h('a', { href: href(id) }, capitalized(id));
  return [
    contestTable(field, 'Dimension', [field.total, ...field.dimensions], name),
    aside(
      `Under each score is its interval. A repository is ahead only where its whole interval lies above the other's. The policy is ${field.policy}.`,
    ),
    table('Repositories', field.repositories, [
      { title: 'Repository', kind: 'lead', cell: ({ label }) => h('b', {}, label) },
      {
        title: 'Revision',
        cell: ({ kind, revision }) => (kind === 'commit' ? shortId(revision) : 'on disk'),
      },
      { title: 'Own lines', kind: 'number', cell: (each) => count(each.own_lines) },
      { title: 'Risks', kind: 'number', cell: (each) => count(each.risks) },
    ]),
    field.notices.map((notice) => aside(notice)),
  ];
}

/** @param {Field} field @param {Contest} dimension */
function chapter(field, dimension) {
  const measures = field.measures.filter((measure) => measure.dimension === dimension.id);
  const [first, ...others] = field.repositories;
  const gap = (/** @type {Repository} */ { against_first }, /** @type {Contest} */ { id }) =>
    signed(against_first.find(({ measure }) => measure === id)?.total_points, 3);
  return [
    contestTable(
      field,
      'Measure',
      [dimension, ...measures],
      ({ title }) => title ?? h('b', {}, 'All'),
    ),
    section(
      `Points of the total, against ${first.label}`,
      table('Points of the total', measures, [
        { title: 'Measure', kind: 'lead', cell: ({ title }) => title },
        ...others.map((other) => ({
          title: other.label,
          kind: 'number',
          cell: (/** @type {Contest} */ measure) => gap(other, measure),
        })),
      ]),
    ),
  ];
}

/** @param {Repository} repository */
function describeBackends({ label, operators, backends }) {
  if (operators === 0) return aside(`${label}: no operator was read.`);
  const devices = backends.map(
    ({ device, kernels, unread }) => `${device} ${count(kernels)}${unread ? ' or more' : ''}`,
  );
  return aside(
    `${label}: ${counted(operators, 'operator')}`,
    backends.some(({ is_guessed }) => is_guessed) && ', guessed from the structure of the code',
    devices.length > 0 && `; ${devices.join(', ')}`,
    '.',
  );
}

/** @param {Field} field @param {import('./lib/router.js').State} state */
function operatorMatrix({ repositories, operators }, state) {
  const labels = repositories.map(({ label }) => label);
  const options = labels.map((label) => [label]);
  const filters = [
    { name: 'q', label: 'Operator', hint: 'part of a name' },
    { name: 'in', label: 'Listed in', subject: 'repository', options, hint: 'Any' },
    { name: 'not', label: 'But not in', subject: 'repository', options, hint: '–' },
  ];
  const cell = (/** @type {Operator} */ { cells }, /** @type {number} */ at) => {
    const own = cells[at];
    if (!own)
      return h('span', { class: 'muted' }, repositories[at].operators_are_whole ? '–' : 'unknown');
    return [
      h('code', {}, own.names.join(', ')),
      h('div', { class: 'aside' }, own.devices.join(', ')),
    ];
  };
  const result = (/** @type {Record<string, string>} */ values) => {
    const matches = matcher(values.q);
    const found = operators.filter(
      ({ key, cells }) =>
        matches([key, ...cells.flatMap((own) => own?.names ?? [])].join(' ').toLowerCase()) &&
        (!values.in || cells[labels.indexOf(values.in)]) &&
        !cells[labels.indexOf(values.not)],
    );
    const columns = labels.map((title, at) => ({
      title,
      cell: (/** @type {Operator} */ operator) => cell(operator, at),
    }));
    return {
      status: `${count(found.length)} of ${counted(operators.length, 'operator')}`,
      body: h('div', { class: 'tall' }, table('Operators', found, columns)),
    };
  };
  return [
    repositories.map(describeBackends),
    aside(
      "Operators match by name, whatever the case, underscores and the framework's prefix. One that is listed only in one framework may have another name in the others.",
    ),
    filtered(state, filters, result),
  ];
}

/** @param {Field} field */
export function comparePage(field) {
  /** @type {import('./lib/router.js').View[]} */
  const views = [
    { id: 'overview', title: 'Side by side', render: () => overview(field) },
    ...field.dimensions.map((dimension) => ({
      id: dimension.id,
      title: capitalized(dimension.id),
      isChapter: true,
      render: () => chapter(field, dimension),
    })),
  ];
  if (field.operators.length > 0)
    views.push({
      id: 'operators',
      title: 'Operators',
      render: (state) => operatorMatrix(field, state),
    });
  return {
    title: field.repositories.map(({ label }) => label).join(' · '),
    subtitle: counted(field.repositories.length, 'repository', 'repositories'),
    views,
  };
}
