import { breakable, h } from './dom.js';
import { fileName, shortId } from './format.js';

/** @typedef {ReturnType<typeof forgeOf>} Forge */

/** The repository's web address, made of nothing but a known host and a path. @param {string} remote */
function homeOf(remote) {
  const parts =
    /^(?:[a-z+]+:\/\/)?(?:[^/]*@)?([a-z0-9.-]+)(?::\d+\/|[:/])\/*([\w./-]+?)(?:\.git)?\/*$/i.exec(
      remote,
    );
  const host = parts?.[1].toLowerCase().replace(/^(ssh|www)\./, '') ?? '';
  const isGitLab = /^gitlab\.|^gitcode\.net$/.test(host);
  if (!parts || !(isGitLab || /^(github\.com|gitee\.com|gitcode\.com)$/.test(host))) return null;
  return `https://${host}/${parts[2]}${isGitLab ? '/-' : ''}`;
}

/**
 * Places and commits, as permalinks where the remote is GitHub, GitLab, Gitee or GitCode.
 * @param {string | null | undefined} remote
 * @param {string | null | undefined} commit Nothing for a folder or a work tree.
 */
export function forgeOf(remote, commit) {
  const home = homeOf(remote ?? '');
  /** @param {string | null} url @param {string} text @param {string} [title] */
  const link = (url, text, title) =>
    url
      ? h(
          'a',
          { href: url, class: 'place', target: '_blank', rel: 'noreferrer', title },
          breakable(text),
        )
      : h('span', { class: 'place', title }, breakable(text));
  return {
    /** @param {string} path @param {number | null} [line] @param {boolean} [isBrief] */
    place(path, line, isBrief = false) {
      const encoded = path.split('/').map(encodeURIComponent).join('/');
      const plain = line && /\.(md|rst)$/i.test(path) ? '?plain=1' : '';
      const url =
        home && commit && `${home}/blob/${commit}/${encoded}${plain}${line ? `#L${line}` : ''}`;
      return link(
        url || null,
        `${isBrief ? fileName(path) : path}${line ? `:${line}` : ''}`,
        isBrief ? path : undefined,
      );
    },
    /** @param {string} id */
    commit: (id) => link(home && `${home}/commit/${encodeURIComponent(id)}`, shortId(id)),
  };
}
