// The page of `assay compare`, from its JSON.

import { aside, h, section } from './lib/dom.js';
import { filtered, matcher } from './lib/filters.js';
import { capitalized, count, counted, percent, range, shortId, signed } from './lib/format.js';
import { table } from './lib/lists.js';
import { scoreBar } from './lib/marks.js';
import { href } from './lib/router.js';
import { t } from './lib/words.js';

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
  if (result.score === null)
    return h('span', { class: 'muted' }, result.missing ?? t('not measured'));
  const share = result.value != null && t('; {0} of {1}', percent(result.value), unit);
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
    { title: t('Verdict'), kind: 'wide', cell: ({ verdict }) => verdict },
  ]);
}

/** @param {Field} field */
function overview(field) {
  const name = (/** @type {Contest} */ { id }) =>
    id === 'total' ? h('b', {}, t('Total')) : h('a', { href: href(id) }, t(capitalized(id)));
  return [
    contestTable(field, t('Dimension'), [field.total, ...field.dimensions], name),
    aside(
      t(
        "Under each score is its interval. A repository is ahead only where its whole interval lies above the other's. The policy is {0}.",
        field.policy,
      ),
    ),
    table(t('Repositories'), field.repositories, [
      { title: t('Repository'), kind: 'lead', cell: ({ label }) => h('b', {}, label) },
      {
        title: t('Revision'),
        cell: ({ kind, revision }) => (kind === 'commit' ? shortId(revision) : t('on disk')),
      },
      { title: t('Own lines'), kind: 'number', cell: (each) => count(each.own_lines) },
      { title: t('Risks'), kind: 'number', cell: (each) => count(each.risks) },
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
      t('Measure'),
      [dimension, ...measures],
      ({ title }) => title ?? h('b', {}, t('All')),
    ),
    section(
      t('Points of the total, against {0}', first.label),
      table(t('Points of the total'), measures, [
        { title: t('Measure'), kind: 'lead', cell: ({ title }) => title },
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
  if (operators === 0) return aside(t('{0}: no operator was read.', label));
  const devices = backends.map(
    ({ device, kernels, unread }) => `${device} ${count(kernels)}${unread ? t(' or more') : ''}`,
  );
  return aside(
    `${label}: ${counted(operators, 'operator')}`,
    backends.some(({ is_guessed }) => is_guessed) && t(', guessed from the structure of the code'),
    devices.length > 0 && `; ${devices.join(', ')}`,
    t('.'),
  );
}

/** @param {Field} field @param {import('./lib/router.js').State} state */
function operatorMatrix({ repositories, operators }, state) {
  const labels = repositories.map(({ label }) => label);
  const options = labels.map((label) => [label]);
  const filters = [
    { name: 'q', label: t('Operator'), hint: t('part of a name') },
    { name: 'in', label: t('Listed in'), subject: t('repository'), options, hint: t('Any') },
    { name: 'not', label: t('But not in'), subject: t('repository'), options, hint: '–' },
  ];
  const cell = (/** @type {Operator} */ { cells }, /** @type {number} */ at) => {
    const own = cells[at];
    if (!own)
      return h(
        'span',
        { class: 'muted' },
        repositories[at].operators_are_whole ? '–' : t('unknown'),
      );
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
      status: t('{0} of {1}', count(found.length), counted(operators.length, 'operator')),
      body: h('div', { class: 'tall' }, table(t('Operators'), found, columns)),
    };
  };
  return [
    repositories.map(describeBackends),
    aside(
      t(
        "Operators match by name, whatever the case, underscores and the framework's prefix. One that is listed only in one framework may have another name in the others.",
      ),
    ),
    filtered(state, filters, result),
  ];
}

/** @param {Field} field */
export function comparePage(field) {
  /** @type {import('./lib/router.js').View[]} */
  const views = [
    { id: 'overview', title: t('Side by side'), render: () => overview(field) },
    ...field.dimensions.map((dimension) => ({
      id: dimension.id,
      title: t(capitalized(dimension.id)),
      isChapter: true,
      render: () => chapter(field, dimension),
    })),
  ];
  if (field.operators.length > 0)
    views.push({
      id: 'operators',
      title: t('Operators'),
      render: (state) => operatorMatrix(field, state),
    });
  return {
    title: field.repositories.map(({ label }) => label).join(' · '),
    subtitle: counted(field.repositories.length, 'repository', 'repositories'),
    views,
  };
}
