import { groupBy } from '../lib/collections.js';
import { disclosure, h } from '../lib/dom.js';
import { count, counted, date } from '../lib/format.js';
import { pagedList } from '../lib/lists.js';
import { severityBadge } from '../lib/marks.js';
import { isOnPaper } from '../lib/paper.js';
import { href } from '../lib/router.js';
import { t } from '../lib/words.js';

/** @typedef {import('./model.js').Review} Review */
/** @typedef {import('./model.js').Finding} Finding */

const CONTEXT_LINES = 2;

/** @param {Review} review @param {Finding} finding */
function excerpt(review, { path, line }) {
  const lines = review.excerpts.get(path);
  if (lines?.[line] === undefined) return null;
  const numbers = Array.from(
    { length: 2 * CONTEXT_LINES + 1 },
    (_, at) => line - CONTEXT_LINES + at,
  );
  const shown = numbers.filter((number) => number in lines);
  const filled = shown.filter((number) => lines[number].trim());
  const indent = Math.min(...filled.map((number) => lines[number].search(/\S/)));
  return h(
    'pre',
    { class: 'excerpt', tabindex: 0 },
    shown.map((number) =>
      h(number === line ? 'mark' : 'span', { 'data-line': number }, lines[number].slice(indent)),
    ),
  );
}

/** @param {Review} review @param {Finding} finding */
function blame(review, finding) {
  const commit = review.commits.get(finding.commit ?? '');
  if (!commit) return null;
  return h(
    'span',
    { class: 'blame' },
    review.forge.commit(commit.id),
    ` ${commit.author ?? ''}, ${date(commit.time)}: ${commit.subject ?? ''}`,
  );
}

/**
 * @param {Review} review @param {Finding} finding
 * @param {{brief?: boolean, withRule?: boolean}} [options]
 */
export function findingEntry(review, finding, { brief, withRule } = {}) {
  const rule = review.rules.get(finding.rule);
  const ruleLink = h(
    'a',
    { href: href(rule?.dimension ?? '', { rule: finding.rule }) },
    finding.rule,
  );
  return h(
    'div',
    { class: 'finding' },
    h(
      'p',
      {},
      withRule && [severityBadge(finding.severity), ' '],
      h('code', { class: 'symbol' }, finding.symbol),
      ' ',
      finding.message,
    ),
    h('p', { class: 'meta' }, review.forge.place(finding.path, finding.line), withRule && ruleLink),
    !brief && [excerpt(review, finding), h('p', { class: 'meta' }, blame(review, finding))],
  );
}

/**
 * Findings, with the repeats of one cause folded under the first.
 * @param {Review} review @param {Finding[]} findings
 * @param {{first: number, isSample?: boolean, withRule?: boolean}} options
 */
export function findingList(review, findings, { first, isSample, withRule }) {
  const groups = groupBy(findings, (finding) => finding.cause ?? finding);
  const entry = (/** @type {Finding} */ finding) => findingEntry(review, finding, { withRule });
  const unit =
    groups.size < findings.length
      ? t('causes shown; they make {0} findings', count(findings.length))
      : t('findings shown');
  return pagedList(
    [...groups.values()],
    ([head, ...repeats]) => [
      entry(head),
      repeats.length > 0 &&
        disclosure(
          t('{0} with the same cause', counted(repeats.length, 'more finding')),
          () => pagedList(repeats, entry, { first: 10 }),
          isOnPaper() && !isSample,
        ),
    ],
    { first, isSample, unit },
  );
}
