// dagre places the boxes and keeps a lane free for each edge. Its own lines cut corners, and so run
// behind boxes; these move sideways only in the gaps between the rows.

import { groupBy } from '../lib/collections.js';

/** @typedef {{source: string, target: string, isUpward: boolean, weight: number}} Link */
/** @typedef {{path: string, x: number, y: number}} Route The place is that of its label. */
/** @typedef {[number, number]} Point */

const BOX_HEIGHT = 42;
/** A line runs straight for this far beyond a row, which gives an arrow's head its direction. */
const STUB = 9;

/**
 * Spreads the lines that meet one side of a box over it, in the order in which they go on.
 * @param {{box: dagre.Node, toward: number}[]} ends @returns {number[]} The x of each.
 */
function ports(ends) {
  const places = new Map();
  for (const [{ x, width }, group] of groupBy(ends, ({ box }) => box)) {
    const step = width / (group.length + 1);
    group.sort((a, b) => a.toward - b.toward);
    group.forEach((end, at) => places.set(end, x - width / 2 + step * (at + 1)));
  }
  return ends.map((end) => places.get(end));
}

/** @param {{id: string, width: number}[]} nodes @param {Link[]} links */
export function layOut(nodes, links) {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({ nodesep: 28, ranksep: 64, edgesep: 12, marginx: 24, marginy: 8 });
  // Nodes go by position, since dagre keeps them in plain objects.
  const keys = new Map(nodes.map(({ id }, at) => [id, `m${at}`]));
  const keyOf = (/** @type {string} */ id) => keys.get(id) ?? '';
  for (const { id, width } of nodes) graph.setNode(keyOf(id), { width, height: BOX_HEIGHT });
  const names = links.map(({ source, target, isUpward, weight }, at) => {
    const [v, w] = isUpward ? [target, source] : [source, target];
    const name = { v: keyOf(v), w: keyOf(w), name: `e${at}` };
    graph.setEdge(name, { weight, width: 22, height: 8, labelpos: 'c' });
    return name;
  });
  dagre.layout(graph);

  const boxes = nodes.map(({ id }) => graph.node(keyOf(id)));
  const rows = new Set(boxes.map(({ y }) => y));
  const lanes = names.map((name, at) => {
    const [source, target] = [links[at].source, links[at].target].map((id) =>
      graph.node(keyOf(id)),
    );
    const isDown = source.y < target.y;
    const bends = graph
      .edge(name)
      .points.slice(1, -1)
      .sort((a, b) => a.y - b.y);
    return { isDown, upper: isDown ? source : target, lower: isDown ? target : source, bends };
  });
  const tops = ports(lanes.map(({ upper, bends }) => ({ box: upper, toward: bends[0].x })));
  const bottoms = ports(
    lanes.map(({ lower, bends }) => ({ box: lower, toward: bends[bends.length - 1].x })),
  );
  const reach = BOX_HEIGHT / 2;
  const routes = lanes.map(({ isDown, upper, lower, bends }, at) => {
    const points = /** @type {Point[]} */ ([
      [tops[at], upper.y + reach],
      [tops[at], upper.y + reach + STUB],
      ...bends.flatMap(({ x, y }) =>
        rows.has(y)
          ? [
              [x, y - reach - STUB],
              [x, y + reach + STUB],
            ]
          : [[x, y]],
      ),
      [bottoms[at], lower.y - reach - STUB],
      [bottoms[at], lower.y - reach],
    ]);
    const { x, y } = graph.edge(names[at]);
    // A monotone curve stays between its points.
    const path = d3.line().curve(d3.curveMonotoneY)(isDown ? points : points.reverse()) ?? '';
    return { path, x, y };
  });
  return { size: graph.graph(), boxes, routes };
}
