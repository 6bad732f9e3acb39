// The review's data: the queries in reports/data/, and what src/report/review/html.cpp adds.

import { groupBy, unpack } from '../lib/collections.js';
import { forgeOf } from '../lib/forge.js';

/**
 * @typedef {{id: string, dimension: string, severity: string, title: string, reason: string,
 *   remedy: string, measure: string, is_scored: number, findings: number,
 *   rate: number?, evidence_of: string?, penalty: number?, points_lost: number,
 *   gain: number}} Rule
 * @typedef {{id: string, effective_weight: number, score: number?, standing: string,
 *   low: number?, high: number?, coverage: number, missing: string?, question: string,
 *   undecidable: string, rules: Rule[], measures: Measure[]}} Dimension
 * @typedef {{id: string, dimension: string, title: string, reason: string, remedy: string,
 *   score: number?, low: number?, high: number?, weight: number, points_lost: number,
 *   value_for_7: number, description: string, scale: string}} Measure
 * @typedef {{measure: string, path: string, line: number?, symbol: string?, amount: number,
 *   population: number, points: number}} Burden
 * @typedef {{harm: number, rule: string, title: string, path: string, line: number, symbol: string,
 *   message: string}} Risk
 * @typedef {{name: string, revision: string, kind: string, subfolder: string?, remote: string?,
 *   time: number?, total: number?, low: number?, high: number?, policy: string?, cpp_files: number,
 *   cpp_lines: number}} Revision
 * @typedef {{standings: Record<string, string>, measures: Record<string, string>, fixes: string[],
 *   scales: Record<string, string[]>, gaps: string[],
 *   headlines: {lines: Headline[], apart: string}}} Wording
 * @typedef {{rule: string, severity: string, path: string, line: number, symbol: string,
 *   text: string}} Headline
 * @typedef {{rule: string, severity: string, path: string, line: number, symbol: string,
 *   message: string, module: string, cause: string?, commit: string?, words?: string}} Finding
 * @typedef {{rule: string, path: string, line: number, symbol: string, reason: string,
 *   suppressed_at: string}} Suppressed
 * @typedef {{id: string, author: string?, time: number, subject: string?}} Commit
 * @typedef {{module: string, files: number, source_lines: number, level: number, cycle: number?,
 *   score: number?, parent: string?, total_source_lines: number}} Module
 * @typedef {{module: string, dimension: string, score: number?}} ModuleScore
 * @typedef {{module: string, folder: string?, files: number, lines: number?}} Part
 * @typedef {{source: string, target: string, includes: number, source_includes: number,
 *   files: number, closes_cycle: number, route: string?, violations: number,
 *   members?: Edge[]}} Edge
 * @typedef {{source: string, target: string, path: string, line: number, header: string,
 *   is_violation: number, is_structural: number}} Include
 * @typedef {{name: string, backend: string, written_backend: string?, dtypes: string?, path: string,
 *   line: number, kind: string, dtype_scope: string?}} Registration
 * @typedef {{device: string, is_guessed: number, unread: string?}} Backend
 * @typedef {{name: string, path: string, line: number}} Anchor
 * @typedef {{name: string, version: string?, revision: string?, pin: string, license: string?,
 *   mechanism: string, path: string, line: number, guard: string?, is_reached: number?, url: string?,
 *   upstream: string?, version_range: string?, license_source: string?, advisory_status: string?,
 *   advisory_note: string?, advisories: string?}} Dependency
 * @typedef {{path: string, module: string, commits: number, fixes: number, authors: number,
 *   complexity: number}} HotSpot
 * @typedef {{module: string, under_1: number, under_2: number, under_4: number, older: number,
 *   fix_lines: number, feature_lines: number}} CodeAge
 * @typedef {{revision: string, label: string?, time: number?, total: number?, dimension: string,
 *   score: number?}} ReleaseScore
 * @typedef {ReturnType<typeof readReview>} Review
 */

/** @param {any} data @param {Rule[]} rules @returns {Dimension[]} */
function readDimensions(data, rules) {
  /** @type {Wording} */
  const { standings, scales } = data.wording;
  /** @type {Measure[]} */
  const shares = unpack(data.measures).map((row) => ({
    ...row,
    description: scales[row.id][0],
    scale: scales[row.id][1],
  }));
  return unpack(data.dimensions).map((row) => ({
    ...row,
    standing: standings[row.id],
    rules: rules.filter(({ dimension }) => dimension === row.id),
    measures: shares.filter(({ dimension }) => dimension === row.id),
  }));
}

/** @param {any} data */
export function readReview(data) {
  /** @type {Revision} */
  const card = unpack(data.revision)[0];
  /** @type {Wording} */
  const { standings, measures, fixes, gaps, headlines } = data.wording;
  /** @type {Rule[]} */
  const rules = unpack(data.rules).map((rule) => ({ ...rule, measure: measures[rule.id] }));
  /** @type {Finding[]} */
  const findings = unpack(data.findings);
  /** @type {{boundaries: number, violations: number}} */
  const layers = unpack(data.layers)[0];
  return {
    ...card,
    standing: standings.total,
    gaps,
    headlines,
    fixes,
    dimensions: readDimensions(data, rules),
    burdens: groupBy(/** @type {Burden[]} */ (unpack(data.burdens)), ({ measure }) => measure),
    risks: /** @type {Risk[]} */ (unpack(data.risks)),
    ...layers,
    forge: forgeOf(card.remote, card.kind === 'commit' ? card.revision : null),
    rules: new Map(rules.map((rule) => [rule.id, rule])),
    findings,
    findingsByRule: groupBy(findings, ({ rule }) => rule),
    suppressed: /** @type {Suppressed[]} */ (unpack(data.suppressed)),
    commits: new Map(
      /** @type {Commit[]} */ (unpack(data.commits)).map((commit) => [commit.id, commit]),
    ),
    excerpts: /** @type {Map<string, Record<number, string>>} */ (
      new Map(Object.entries(data.excerpts))
    ),
    omitted: /** @type {{excerpts: number, unreadable: number}} */ (data.omitted),
    modules: /** @type {Module[]} */ (unpack(data.modules)),
    moduleScores: groupBy(
      /** @type {ModuleScore[]} */ (unpack(data.module_scores)),
      ({ module }) => module,
    ),
    parts: /** @type {Part[]} */ (unpack(data.parts)),
    edges: /** @type {Edge[]} */ (unpack(data.edges)),
    includes: /** @type {Include[]} */ (unpack(data.includes)),
    kernels: /** @type {Registration[]} */ (unpack(data.kernels)),
    backends: /** @type {Backend[]} */ (unpack(data.backends)),
    anchors: new Map(
      /** @type {Anchor[]} */ (unpack(data.anchors)).map((anchor) => [anchor.name, anchor]),
    ),
    dependencies: /** @type {Dependency[]} */ (unpack(data.dependencies)),
    hotSpots: /** @type {HotSpot[]} */ (unpack(data.hot_spots)),
    ages: /** @type {CodeAge[]} */ (unpack(data.ages)),
    releases: /** @type {ReleaseScore[]} */ (unpack(data.releases)),
  };
}
