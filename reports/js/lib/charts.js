import { h, svg } from './dom.js';
import { t } from './words.js';

const [WIDTH, HEIGHT] = [320, 150];
const MARGIN = { top: 18, right: 26, bottom: 22, left: 44 };
const MOST_LABELS = 4;

/**
 * A value across releases. The line has a gap where the value is not known.
 * @param {string} title @param {string[]} labels @param {(number | null)[]} values
 * @param {(value: number) => string} format
 * @param {{leastSpan: number, ceiling?: number}} axis The span keeps a small change from filling it.
 */
export function lineChart(title, labels, values, format, { leastSpan, ceiling = Infinity }) {
  const known = values.flatMap((value, at) => (value === null ? [] : [{ value, at }]));
  if (known.length === 0) return null;
  const [low, high] = /** @type {number[]} */ (d3.extent(known, ({ value }) => value));
  const span = Math.max(leastSpan, high - low);
  const bottom = Math.max(0, Math.min((low + high - span) / 2, ceiling - span));
  const x = d3.scaleLinear([0, labels.length - 1], [MARGIN.left + 8, WIDTH - MARGIN.right]);
  const y = d3
    .scaleLinear([bottom, Math.min(bottom + span, ceiling)], [HEIGHT - MARGIN.bottom, MARGIN.top])
    .nice(3);
  const line = d3.line().defined(([, height]) => !Number.isNaN(height));
  const step = Math.ceil(labels.length / MOST_LABELS);
  const last = known[known.length - 1];
  const drawing = svg(
    'svg',
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      class: 'chart',
      role: 'img',
      'aria-label': t('{0}: from {1} to {2}', title, format(known[0].value), format(last.value)),
    },
    y
      .ticks(3)
      .map((tick) => [
        svg('line', { x1: MARGIN.left, x2: WIDTH - 8, y1: y(tick), y2: y(tick) }),
        svg(
          'text',
          { x: MARGIN.left - 6, y: (y(tick) ?? 0) + 4, class: 'muted', 'text-anchor': 'end' },
          format(tick),
        ),
      ]),
    labels.map(
      (label, at) =>
        (labels.length - 1 - at) % step === 0 &&
        svg(
          'text',
          { x: x(at), y: HEIGHT - 4, class: 'muted', 'text-anchor': 'middle' },
          label.length > 9 ? `${label.slice(0, 8)}…` : label,
        ),
    ),
    svg('path', {
      d: line(values.map((value, at) => [x(at) ?? 0, value === null ? NaN : (y(value) ?? 0)])),
    }),
    known.map(({ value, at }) =>
      svg(
        'circle',
        { cx: x(at), cy: y(value), r: 3 },
        svg('title', {}, `${labels[at]}: ${format(value)}`),
      ),
    ),
    svg(
      'text',
      { x: x(last.at), y: (y(last.value) ?? 0) - 7, 'text-anchor': 'middle', 'font-weight': 600 },
      format(last.value),
    ),
  );
  return h('figure', {}, h('h3', {}, title), drawing);
}
