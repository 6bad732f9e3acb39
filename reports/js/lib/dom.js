// Every node is built here. Strings only ever become text nodes and attribute values, and the
// page's policy refuses innerHTML, so nothing from an audited repository can become markup.

import { t } from './words.js';

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | readonly Leaf[] | readonly (Leaf | readonly Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/** @param {readonly unknown[]} children */
const nodesOf = (children) =>
  children
    .flat(3)
    .filter((child) => child !== null && child !== undefined && child !== false)
    .map((child) => (child instanceof Node ? child : String(child)));

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes A function listens to the event of that name.
 * @param {Child[]} children
 */
function complete(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value === true) element.setAttribute(name, '');
    else if (value || value === 0 || value === '') element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return complete(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return complete(
    document.createElementNS('http://www.w3.org/2000/svg', tag),
    attributes,
    children,
  );
}

/** Replaces an element's children. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Child} title @param {Child[]} children */
export function section(title, ...children) {
  return h('section', {}, h('h2', {}, title), ...children);
}

/** A sentence in smaller type. @param {Child[]} children */
export function aside(...children) {
  return h('p', { class: 'aside' }, ...children);
}

/** Says that the address names what the page does not have. @param {string} kind @param {string} name */
export function unknown(kind, name) {
  return h(
    'p',
    { class: 'card unknown', role: 'alert' },
    t('This report has no {0} “{1}”.', kind, name),
  );
}

/** A text of assay's own or of a rule, where backticks mark code. @param {string} text */
export function prose(text) {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h('code', {}, part) : part));
}

/** A path that wraps after its slashes. @param {string} path */
export function breakable(path) {
  return h(
    'span',
    {},
    path
      .split('/')
      .map((part, at, { length }) => (at + 1 < length ? [`${part}/`, h('wbr')] : part)),
  );
}

/**
 * A disclosure whose body is built when it is first opened.
 * @param {Child} summary @param {() => Child} body @param {boolean} [open]
 */
export function disclosure(summary, body, open = false) {
  const details = h('details', { open }, h('summary', {}, summary));
  const build = () => details.append(h('div', { class: 'body' }, body()));
  if (open) build();
  else details.addEventListener('toggle', build, { once: true });
  return details;
}
