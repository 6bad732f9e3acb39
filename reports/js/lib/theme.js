import { h } from './dom.js';
import { t } from './words.js';

const KEY = 'assay-theme';

/** A browser may refuse storage to a page from disk. @param {(storage: Storage) => string | null | void} use */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** Applies the reader's last choice, and returns the button that changes it. */
export function themeButton() {
  const root = document.documentElement;
  const chosen = withStorage((storage) => storage.getItem(KEY));
  if (chosen) root.dataset.theme = chosen;
  const toggle = () => {
    const theme = getComputedStyle(root).colorScheme === 'dark' ? 'light' : 'dark';
    root.dataset.theme = theme;
    withStorage((storage) => storage.setItem(KEY, theme));
  };
  return h('button', { type: 'button', class: 'theme', click: toggle }, t('Light / dark'));
}
