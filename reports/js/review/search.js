import { aside } from '../lib/dom.js';
import { filtered, matcher } from '../lib/filters.js';
import { capitalized, count, counted } from '../lib/format.js';
import { SEVERITIES } from '../lib/marks.js';
import { findingList } from './finding_list.js';

/** @typedef {import('./model.js').Review} Review */

/** @param {Review} review @param {Record<string, string>} values */
function search(review, { q, dimension, rule, severity, path, module }) {
  const matches = matcher(q);
  const folder = path.trim().toLowerCase();
  return review.findings.filter(
    (finding) =>
      (!rule || finding.rule === rule) &&
      (!severity || finding.severity === severity) &&
      (!module || finding.module === module) &&
      (!dimension || review.rules.get(finding.rule)?.dimension === dimension) &&
      (!folder || finding.path.toLowerCase().includes(folder)) &&
      (!q ||
        matches(
          (finding.words ??=
            `${finding.symbol} ${finding.message} ${finding.path} ${finding.rule}`.toLowerCase()),
        )),
  );
}

/** Says what was left out to keep the file small. @param {Review} review */
export function omissions({ omitted }) {
  return [
    omitted.excerpts > 0 &&
      aside(
        `To keep this file small, ${counted(omitted.excerpts, 'finding has', 'findings have')} no code excerpt. Each rule's first findings have one.`,
      ),
    omitted.unreadable > 0 &&
      aside(
        `${counted(omitted.unreadable, 'finding has', 'findings have')} no code excerpt because the file could not be read as it was scanned.`,
      ),
  ];
}

/** @param {Review} review @returns {import('../lib/router.js').View} */
export function searchView(review) {
  const rules = [...review.findingsByRule].map(([id, found]) => [
    id,
    `${id} (${count(found.length)})`,
  ]);
  const filters = [
    { name: 'q', label: 'Search', hint: 'any words' },
    { name: 'path', label: 'Path', hint: 'part of a path' },
    {
      name: 'dimension',
      label: 'Dimension',
      options: review.dimensions.map(({ id }) => [id, capitalized(id)]),
    },
    { name: 'rule', label: 'Rule', options: rules.sort() },
    { name: 'severity', label: 'Severity', options: SEVERITIES.map((severity) => [severity]) },
    {
      name: 'module',
      label: 'Module',
      options: review.modules.map(({ module }) => [module]).sort(),
    },
  ];
  return {
    id: 'findings',
    title: 'All findings',
    note: count(review.findings.length),
    isInteractive: true,
    render: (state) => [
      filtered(state, filters, (values) => {
        const found = search(review, values);
        return {
          status: `${count(found.length)} of ${counted(review.findings.length, 'finding')}`,
          body: findingList(review, found, { first: state.print ? 200 : 25, withRule: true }),
        };
      }),
      omissions(review),
    ],
  };
}
