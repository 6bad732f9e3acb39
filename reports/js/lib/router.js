// A page is a list of views. The fragment holds the view and its state: #findings?rule=broken-link

import { byId, fill, h } from './dom.js';

/** @typedef {Record<string, string | undefined>} State */
/**
 * @typedef {object} View
 * @property {string} id
 * @property {string} title
 * @property {(state: State) => import('./dom.js').Child} render On paper, `state.print` is set.
 * @property {string} [note] Stands beside the title in the contents.
 * @property {boolean} [isChapter] Chapters stand together in the contents.
 * @property {boolean} [isInteractive] Is printed only while it is the one on screen.
 */

/** @param {string} view @param {State} [state] */
export function href(view, state = {}) {
  const given = /** @type {string[][]} */ (Object.entries(state).filter(([, value]) => value));
  return `#${view}${given.length ? `?${new URLSearchParams(given)}` : ''}`;
}

function current() {
  const [, id, query] = /** @type {string[]} */ (/^#?([^?]*)\??(.*)$/.exec(location.hash));
  return { id, state: Object.fromEntries(new URLSearchParams(query)) };
}

/** Puts a change of a control into the URL, without drawing the view anew. @param {State} changes */
export function remember(changes) {
  const { id, state } = current();
  history.replaceState(
    null,
    '',
    href(id || (document.body.dataset.view ?? ''), { ...state, ...changes }),
  );
}

/** @param {View[]} views */
function show(views) {
  const { id, state } = current();
  const view = views.find((candidate) => candidate.id === id) ?? views[0];
  const isFirst = !document.body.dataset.view;
  document.body.dataset.view = view.id;
  for (const link of byId('contents').querySelectorAll('a')) {
    link.ariaCurrent = link.hash === href(view.id) ? 'page' : null;
    // On a phone the contents are one row that scrolls.
    if (link.ariaCurrent) byId('contents').scrollLeft = link.offsetLeft - link.offsetWidth;
  }
  const main = byId('view');
  fill(main, h('h1', {}, view.title), view.render(state));
  const selection = /** @type {HTMLElement | null} */ (main.querySelector('.selection'));
  if (selection) selection.scrollIntoView();
  else scrollTo(0, 0);
  if (!isFirst) (selection ?? main).focus({ preventScroll: true });
}

/** @param {View[]} views */
function layOutPaper(views) {
  const { id, state } = current();
  const shown = views.find((view) => view.id === id);
  const printed = shown?.isInteractive ? [shown] : views.filter((view) => !view.isInteractive);
  const stateOf = (/** @type {View} */ view) => ({
    ...(view === shown ? state : {}),
    print: 'yes',
  });
  fill(
    byId('paper'),
    printed.map((view) => h('article', {}, h('h1', {}, view.title), view.render(stateOf(view)))),
  );
}

function themeButton() {
  const root = document.documentElement;
  const toggle = () => {
    const isDark = getComputedStyle(root).colorScheme === 'dark';
    root.dataset.theme = isDark ? 'light' : 'dark';
  };
  return h('button', { type: 'button', class: 'theme', click: toggle }, 'Light / dark');
}

/** @param {{title: string, subtitle: import('./dom.js').Child, views: View[]}} page */
export function start({ title, subtitle, views }) {
  document.title = `${title} · assay`;
  fill(
    byId('masthead'),
    h('button', { class: 'skip', click: () => byId('view').focus() }, 'Skip to the content'),
    h('strong', {}, title),
    h('span', { class: 'subtitle' }, subtitle),
    themeButton(),
  );
  fill(
    byId('contents'),
    views.map((view) =>
      h(
        'a',
        { href: href(view.id), class: view.isChapter && 'chapter' },
        view.title,
        view.note && h('span', {}, view.note),
      ),
    ),
  );
  addEventListener('hashchange', () => show(views));
  addEventListener('beforeprint', () => layOutPaper(views));
  addEventListener('afterprint', () => fill(byId('paper')));
  show(views);
}
