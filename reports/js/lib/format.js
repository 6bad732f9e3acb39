import { isTranslated, t } from './words.js';

const integers = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 });
const figures = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 2 });

/** @param {number | null | undefined} value */
export const count = (value) => (value == null ? '–' : integers.format(value));

/** @param {number} size @param {string} one @param {string} [many] */
export function counted(size, one, many = `${one}s`) {
  const key = `{0} ${one}`;
  return isTranslated(key) ? t(key, count(size)) : `${count(size)} ${size === 1 ? one : many}`;
}

/** @param {number | null | undefined} value @param {number} [digits] */
export const score = (value, digits = 1) => (value == null ? '–' : value.toFixed(digits));

/** A score's interval. @param {{low: number?, high: number?}} ends */
export const range = ({ low, high }) => (low == null ? '–' : `${score(low)}–${score(high)}`);

/** @param {number | null | undefined} share */
export function percent(share) {
  if (share == null) return '–';
  return `${share >= 0.1 ? Math.round(share * 100) : figures.format(share * 100)}%`;
}

/** @param {number | null | undefined} value @param {number} [digits] */
export function signed(value, digits = 2) {
  if (value == null) return '–';
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value > 0 ? '+' : '−'}${size}`;
}

/** @param {number | null | undefined} seconds */
export function date(seconds) {
  const time = new Date((seconds ?? NaN) * 1000);
  return Number.isNaN(time.getTime()) ? '' : time.toISOString().slice(0, 10);
}

/** @param {string} id */
export const shortId = (id) => id.slice(0, 10);

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} path */
export const fileName = (path) => path.slice(path.lastIndexOf('/') + 1);

/** Keeps the end, which tells paths apart. @param {string} text @param {number} most */
export const tail = (text, most) => (text.length > most ? `…${text.slice(1 - most)}` : text);
