// Builds elements. Strings only ever become text nodes, so nothing is read as markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
export const present = (children) => children.flatMap((child) => (child ? [child] : []));

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} onClick
 * @param {Child[]} children
 */
export function button(attributes, onClick, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${kind.name} called ${id}`);
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * Leaves equal text alone, or a screen reader would announce it again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/** @param {(string | false | null | undefined)[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {string} one
 */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

export const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Changes the page. If that hides or removes what had the focus, `refocus` gives it a new home.
 * @param {() => void} change
 * @param {() => void} refocus
 */
export function keepingFocus(change, refocus) {
  const focused = document.activeElement;
  change();
  const wasKept = ![document.body, focused].includes(document.activeElement);
  if (focused && !wasKept && focused.getClientRects().length === 0) refocus();
}

/**
 * Not `disabled`, which would drop the keyboard's focus.
 * @param {string} id of a button
 * @param {false | undefined | (() => unknown)} action
 */
export function enable(id, action) {
  byId(id).ariaDisabled = String(!action);
  byId(id).onclick = action || null;
}
