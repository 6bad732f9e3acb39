import { aside } from '../lib/dom.js';
import { filtered, matcher, within } from '../lib/filters.js';
import { capitalized, count, counted } from '../lib/format.js';
import { SEVERITIES } from '../lib/marks.js';
import { t } from '../lib/words.js';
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
        t(
          "To keep this file small, {0} no code excerpt. Each rule's first findings have one.",
          counted(omitted.excerpts, 'finding has', 'findings have'),
        ),
      ),
    omitted.unreadable > 0 &&
      aside(
        t(
          '{0} no code excerpt because the file could not be read as it was scanned.',
          counted(omitted.unreadable, 'finding has', 'findings have'),
        ),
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
    { name: 'q', label: t('Search'), hint: t('words, or part of a path') },
    { name: 'path', label: t('Path'), hint: t('a file or a folder') },
    {
      name: 'dimension',
      label: t('Dimension'),
      options: review.dimensions.map(({ id }) => [id, t(capitalized(id))]),
    },
    { name: 'rule', label: t('Rule'), options: rules.sort() },
    {
      name: 'severity',
      label: t('Severity'),
      options: [
        [FAULTS, t('all but strengths')],
        ...SEVERITIES.map((severity) => [severity, t(severity)]),
      ],
    },
    {
      name: 'module',
      label: t('Module'),
      options: review.modules.map(({ module }) => [module]).sort(),
    },
  ];
  return {
    id: 'findings',
    title: t('All findings'),
    note: count(review.findings.length),
    isInteractive: true,
    render: (state) => [
      filtered(state, filters, (values) => {
        const found = search(review, values);
        return {
          status: t('{0} of {1}', count(found.length), counted(review.findings.length, 'finding')),
          body: [
            found.length === 0 &&
              values.path !== '' &&
              aside(
                t(
                  'Path takes a whole file or folder, from the root. Search takes any part of one.',
                ),
              ),
            findingList(review, found, { first: 25, withRule: true }),
          ],
        };
      }),
      omissions(review),
    ],
  };
}
