// A page is a list of views. The fragment holds the view and its state: #findings?rule=broken-link

import { byId, fill, h, unknown } from './dom.js';
import { onPaper } from './paper.js';
import { themeButton } from './theme.js';
import { t } from './words.js';

/** @typedef {Record<string, string | undefined>} State */
/**
 * @typedef {object} View
 * @property {string} id
 * @property {string} title
 * @property {(state: State) => import('./dom.js').Child} render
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
    history.state,
    '',
    href(id || (document.body.dataset.view ?? ''), { ...state, ...changes }),
  );
}

/**
 * The last views as the reader left them, by the key of their entry in the browser's history.
 * @type {Map<number, {nodes: Node[], offsets: [Element, number, number][], focus: Element | null}>}
 */
const left = new Map();
const MOST_KEPT = 20;
/** @type {number | null} */
let shownEntry = null;

/** @param {HTMLElement} main */
function leave(main) {
  if (shownEntry === null) return;
  const scrolled = [document.documentElement, ...main.querySelectorAll('.scroller')];
  left.set(shownEntry, {
    nodes: [...main.childNodes],
    offsets: scrolled.map((element) => [element, element.scrollLeft, element.scrollTop]),
    focus: document.activeElement,
  });
  for (const key of [...left.keys()].slice(0, -MOST_KEPT)) left.delete(key);
}

/** @param {View} view */
function markInContents(view) {
  for (const link of byId('contents').querySelectorAll('a')) {
    link.ariaCurrent = link.hash === href(view.id) ? 'page' : null;
    // On a phone the contents are one row that scrolls.
    if (link.ariaCurrent) byId('contents').scrollLeft = link.offsetLeft - link.offsetWidth;
  }
}

/** @param {string} title @param {View[]} views */
function show(title, views) {
  const { id, state } = current();
  const named = views.find((candidate) => candidate.id === id);
  const view = named ?? views[0];
  const main = byId('view');
  const isFirst = shownEntry === null;
  leave(main);
  if (!history.state) history.replaceState({ entry: Math.random() }, '');
  const entry = (shownEntry = history.state.entry);
  document.body.dataset.view = view.id;
  document.title = `${view.title} · ${title} · assay`;
  markInContents(view);

  const kept = left.get(entry);
  left.delete(entry);
  if (kept) {
    fill(main, kept.nodes);
    for (const [element, x, y] of kept.offsets) element.scrollTo(x, y);
    if (kept.focus instanceof HTMLElement) kept.focus.focus({ preventScroll: true });
    return;
  }
  fill(
    main,
    id && !named ? unknown(t('part'), id) : null,
    h('h1', {}, view.title),
    view.render(state),
  );
  const selection = /** @type {HTMLElement | null} */ (main.querySelector('.selection'));
  if (selection) selection.scrollIntoView();
  else scrollTo(0, 0);
  if (selection || !isFirst) (selection ?? main).focus({ preventScroll: true });
}

/** @param {View[]} views */
function layOutPaper(views) {
  const { id, state } = current();
  const shown = views.find((view) => view.id === id);
  const printed = shown?.isInteractive ? [shown] : views.filter((view) => !view.isInteractive);
  const article = (/** @type {View} */ view) =>
    h('article', {}, h('h1', {}, view.title), view.render(view === shown ? state : {}));
  onPaper(() => fill(byId('paper'), printed.map(article)));
}

/** @param {{title: string, subtitle: import('./dom.js').Child, views: View[]}} page */
export function start({ title, subtitle, views }) {
  fill(
    byId('masthead'),
    h('button', { class: 'skip', click: () => byId('view').focus() }, t('Skip to the content')),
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
  history.scrollRestoration = 'manual';
  addEventListener('hashchange', () => show(title, views));
  addEventListener('beforeprint', () => layOutPaper(views));
  addEventListener('afterprint', () => fill(byId('paper')));
  show(title, views);
}
