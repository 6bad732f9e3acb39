// The changes to the public API, as a view of the page of `assay diff`.

import { aside, h } from './lib/dom.js';
import { count } from './lib/format.js';
import { table } from './lib/lists.js';
import { badge } from './lib/marks.js';
import { t } from './lib/words.js';

/** @typedef {import('./lib/forge.js').Forge} Forge */
/**
 * @typedef {{qualified_name: string, change: string, breaking: boolean, before: string?,
 *   after: string?, reason: string?, was_deprecated: boolean, follows_owner: boolean,
 *   path: string, line: number}} ApiChange
 */

/** @param {ApiChange} row */
function apiSignatures({ change, before, after, reason, was_deprecated }) {
  return [
    before && h('code', {}, before),
    before && after && after !== before && ' → ',
    after && after !== before && h('code', {}, after),
    reason && aside(reason),
    change === 'removed' &&
      aside(was_deprecated ? t('deprecated first') : t('not deprecated first')),
  ];
}

/**
 * @param {{api: ApiChange[], api_unknown: string?}} diff @param {Forge} before @param {Forge} after
 * @returns {import('./lib/router.js').View}
 */
export function apiView({ api, api_unknown }, before, after) {
  const rows = api.filter(({ follows_owner }) => !follows_owner);
  /** @type {import('./lib/lists.js').Column<ApiChange>[]} */
  const columns = [
    {
      title: t('Change'),
      cell: ({ change, breaking }) =>
        breaking ? badge('poor', t('{0}, breaking', t(change)), '✕') : badge('plain', t(change)),
    },
    {
      title: t('Name'),
      kind: 'lead',
      cell: (row) => h('code', { class: 'symbol' }, row.qualified_name),
    },
    { title: t('Signature'), cell: apiSignatures },
    {
      title: t('Where'),
      cell: ({ change, path, line }) => (change === 'removed' ? before : after).place(path, line),
    },
  ];
  return {
    id: 'api',
    title: t('Public API'),
    note: api_unknown && !rows.length ? t('unknown') : count(rows.length),
    render: () => [
      api_unknown && aside(t('Headers are not compared: {0}.', api_unknown)),
      rows.length ? table(t('Public API'), rows, columns) : !api_unknown && aside(t('No change.')),
    ],
  };
}
