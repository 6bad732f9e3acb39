/** @typedef {import('./model.js').Review} Review */
/** @typedef {import('./model.js').Module} Module */
/** @typedef {import('./model.js').Edge} Edge */

/** @param {Review} review @param {string} name */
export function childrenOf(review, name) {
  return review.modules.filter((each) => each.parent === name && each.total_source_lines > 0);
}

/**
 * Opens the largest modules below `top` for as long as their children fit.
 * @param {Review} review @param {Module} top @param {number} most
 */
function openModules(review, top, most) {
  const opened = new Set([top]);
  const closed = childrenOf(review, top.module);
  const ownBoxes = () => [...opened].filter(({ source_lines }) => source_lines > 0);
  for (;;) {
    closed.sort((a, b) => b.total_source_lines - a.total_source_lines);
    const room = most - closed.length - ownBoxes().length;
    const at = closed.findIndex((module) => {
      const children = childrenOf(review, module.module).length;
      // What holds nearly everything says nothing as one box.
      const isWhole = module.total_source_lines > 0.75 * top.total_source_lines;
      return children > 0 && (children <= room || isWhole);
    });
    if (at < 0) return { own: ownBoxes(), closed };
    const [module] = closed.splice(at, 1);
    opened.add(module);
    closed.push(...childrenOf(review, module.module));
  }
}

/**
 * The part of the tree below `top` in about `most` boxes, the largest first. A box is a module with
 * all below it, or the own files of one that is open. An edge sums those of its `members`.
 * @param {Review} review @param {Module} top @param {number} most
 */
export function cutTree(review, top, most) {
  // A revision that an earlier assay scanned has a flat list of modules.
  if (top.total_source_lines == null)
    return { boxes: review.modules.filter((each) => each.source_lines > 0), edges: review.edges };
  const { own, closed } = openModules(review, top, most);
  const boxOf = new Map([...own, ...closed].map(({ module }) => [module, module]));
  for (const box of closed) {
    const below = [box];
    for (const { module } of below) {
      boxOf.set(module, box.module);
      below.push(...review.modules.filter(({ parent }) => parent === module));
    }
  }
  /** @type {Map<string, Edge & {members: Edge[]}>} */
  const edges = new Map();
  for (const edge of review.edges) {
    const [source, target] = [boxOf.get(edge.source), boxOf.get(edge.target)];
    if (source === undefined || target === undefined || source === target) continue;
    const key = JSON.stringify([source, target]);
    const sum = edges.get(key);
    if (!sum) {
      edges.set(key, { ...edge, source, target, members: [edge] });
      continue;
    }
    sum.includes += edge.includes;
    sum.source_includes += edge.source_includes;
    sum.violations += edge.violations;
    sum.closes_cycle ||= edge.closes_cycle;
    sum.route ??= edge.route;
    sum.members.push(edge);
  }
  // A module's score is that of its own files.
  const whole = closed.map((box) => ({
    ...box,
    source_lines: box.total_source_lines,
    score: box.source_lines === box.total_source_lines ? box.score : null,
  }));
  return {
    boxes: [...own, ...whole].sort((a, b) => b.source_lines - a.source_lines),
    edges: [...edges.values()].sort((a, b) => b.includes - a.includes),
  };
}
