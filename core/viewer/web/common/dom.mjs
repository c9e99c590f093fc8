// Builds the page. Strings only ever become text nodes and attribute values, so none can become markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * Makes an element. An attribute or a child that is false or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | false | undefined>} attributes
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const present = children.filter((child) => child !== false && child !== undefined && child !== "");
  element.replaceChildren(.../** @type {(Node | string)[]} */ (present));
}

/**
 * @param {Child} label
 * @param {() => void} onClick
 * @param {Record<string, string | false>} attributes
 */
export function button(label, onClick, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Returns an element of page.html.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no such element: ${id}`);
  return /** @type {T} */ (element);
}

/**
 * Returns an item that the data promises.
 * @template T
 * @param {ArrayLike<T>} list
 * @param {number} index
 */
export function itemAt(list, index) {
  const item = list[index];
  if (item === undefined) throw new Error(`the data has no item ${index}`);
  return item;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {KeyboardEvent} event */
export function isBrowserShortcut(event) {
  return event.altKey || event.ctrlKey || event.metaKey;
}
