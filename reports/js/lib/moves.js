// Why scores moved: the measures, and under each the files.

import { groupBy, sum } from './collections.js';
import { aside, disclosure, h } from './dom.js';
import { capitalized, count, counted, signed } from './format.js';
import { table } from './lists.js';
import { isOnPaper } from './paper.js';
import { t } from './words.js';

/**
 * @typedef {{amount: number?, population: number?}} Sum
 * @typedef {{path: string, line: number?, symbol: string?, in_base: boolean, before: Sum, after: Sum,
 *   points: number}} FileMove
 * @typedef {Sum & {score: number?, missing: string?}} MeasureState
 * @typedef {{measure: string, dimension: string, title: string, unit: string, rules: string[],
 *   before: MeasureState, after: MeasureState, points: number, total_points: number,
 *   reweighting: number, files: FileMove[], other_files: number, other_points: number}} Move
 * @typedef {object} Context
 * @property {import('./forge.js').Forge} before
 * @property {import('./forge.js').Forge} after
 * @property {(dimension: string) => boolean} isScoredTwice
 * @property {(move: Move, path?: string) => import('./dom.js').Child} [findings] Links to them.
 */

/** @param {number} value */
const points = (value) => signed(value, 3);

/** @param {Sum} sum */
function share({ amount, population }) {
  if (amount === null) return t('not measured');
  if (!population) return amount ? count(amount) : t('none');
  return t('{0} of {1}', count(amount), count(population));
}

/** @param {Move} move @param {Context} context */
function fileTable(move, { before, after, findings }) {
  return table(
    t('Files that moved {0}', move.measure),
    move.files,
    [
      {
        title: t('File'),
        kind: 'wide lead',
        cell: ({ path, line, symbol, in_base }) => [
          (in_base ? before : after).place(path, line),
          symbol !== null && [' ', h('code', {}, symbol)],
        ],
      },
      { title: t('Before'), kind: 'number', cell: (file) => share(file.before) },
      { title: t('After'), kind: 'number', cell: (file) => share(file.after) },
      { title: t('Points'), kind: 'number', cell: (file) => points(file.points) },
      findings !== undefined && {
        title: t('Findings'),
        kind: 'narrow',
        cell: ({ path }) => findings(move, path),
      },
    ],
    { first: 10, isSample: true },
  );
}

/** @param {Move} move @param {Context} context */
function measureEntry(move, context) {
  const isCounted = context.isScoredTwice(move.dimension);
  const missing = move.after.missing ?? move.before.missing;
  const body = () => [
    missing && aside(t('Not measured on one side: {0}.', missing)),
    context.findings && h('p', { class: 'meta' }, context.findings(move)),
    isCounted && move.files.length > 0 && fileTable(move, context),
    isCounted &&
      move.other_files > 0 &&
      aside(t('{0} in {1}.', points(move.other_points), counted(move.other_files, 'other file'))),
    isCounted &&
      move.reweighting !== 0 &&
      aside(
        t('{0} by its weight, which changed as a measure came or went.', points(move.reweighting)),
      ),
    aside(t('It moved the total by {0}.', points(move.total_points))),
  ];
  const summary = [
    h('b', {}, isCounted ? points(move.points) : 'n/a'),
    ` ${move.title}: ${share(move.before)} → ${share(move.after)}`,
    move.after.amount !== null && ` ${move.unit}`,
  ];
  return disclosure(summary, body, isOnPaper());
}

/** A card for each dimension that moved. @param {Move[]} moves @param {Context} context */
export function explainMoves(moves, context) {
  if (moves.length === 0) return aside(t('No score moved, or one side has none.'));
  return [...groupBy(moves, ({ dimension }) => dimension)].map(([dimension, parts]) =>
    h(
      'div',
      { class: 'card moves' },
      h(
        'h3',
        {},
        t(capitalized(dimension)),
        context.isScoredTwice(dimension)
          ? ` ${points(sum(parts, (move) => move.points))}`
          : t(', scored on one side only'),
        h(
          'span',
          { class: 'aside' },
          t(' · {0} of the total', points(sum(parts, (move) => move.total_points))),
        ),
      ),
      parts.map((move) => measureEntry(move, context)),
    ),
  );
}
