import { aside } from '../lib/dom.js';
import { filtered, matcher, within } from '../lib/filters.js';
import { capitalized, count, counted } from '../lib/format.js';
import { SEVERITIES } from '../lib/marks.js';
import { findingList } from './finding_list.js';

/** @typedef {import('./model.js').Review} Review */

/** The filter's value for every severity but `strength`. */
export const FAULTS = 'faults';
/** @param {import('./model.js').Finding} finding */
export const isFault = ({ severity }) => severity !== 'strength';

/** @param {Review} review @param {Record<string, string>} values */
function search(review, { q, dimension, rule, severity, path, module }) {
  const matches = matcher(q);
  const isInPlace = within(path);
  return review.findings.filter(
    (finding) =>
      (!rule || finding.rule === rule) &&
      (!severity || finding.severity === severity || (severity === FAULTS && isFault(finding))) &&
      (!module || finding.module === module) &&
      (!dimension || review.rules.get(finding.rule)?.dimension === dimension) &&
      isInPlace(finding.path) &&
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
  const rules = [...review.rules.values()].map(({ id, findings }) => [
    id,
    `${id} (${count(findings)})`,
  ]);
  const filters = [
    { name: 'q', label: 'Search', hint: 'words, or part of a path' },
    { name: 'path', label: 'Path', hint: 'a file or a folder' },
    {
      name: 'dimension',
      label: 'Dimension',
      options: review.dimensions.map(({ id }) => [id, capitalized(id)]),
    },
    { name: 'rule', label: 'Rule', options: rules.sort() },
    {
      name: 'severity',
      label: 'Severity',
      options: [[FAULTS, 'all but strengths'], ...SEVERITIES.map((severity) => [severity])],
    },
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
          body: [
            found.length === 0 &&
              values.path !== '' &&
              aside(
                'Path takes a whole file or folder, from the root. Search takes any part of one.',
              ),
            findingList(review, found, { first: 25, withRule: true }),
          ],
        };
      }),
      omissions(review),
    ],
  };
}
