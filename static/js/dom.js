/** Small helpers over the DOM. Text always goes in as text, never as markup. */

/**
 * The element with this id, checked to be of the expected type.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typed(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`#${id} is not a ${type.name}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => typed(id, HTMLElement);

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
export const all = (selector, root = document) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/**
 * Build an element. Attributes that are false, null or undefined are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 * @param {...(Node | string)} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @param {Parameters<typeof el>[1]} attributes
 * @param {() => void} onClick
 * @param {...(Node | string)} children
 */
export function button(attributes, onClick, ...children) {
  const element = el("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Write text only if it differs, which spares the browser a layout.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string | number | boolean} value
 */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** @type {WeakMap<Element, string>} */
const builtFor = new WeakMap();

/**
 * Replace an element's children only when `key` changes, so that focus and hover survive other updates.
 * @param {Element} element
 * @param {unknown} key
 * @param {() => (Node | string)[]} build
 */
export function rebuild(element, key, build) {
  const signature = JSON.stringify(key);
  if (builtFor.get(element) === signature) return;
  builtFor.set(element, signature);
  const focused = element.contains(document.activeElement) && document.activeElement?.id;
  element.replaceChildren(...build());
  if (focused) document.getElementById(focused)?.focus();
}

/**
 * @param {HTMLSelectElement} select
 * @param {[value: string | number, label: string][]} options
 */
export function fillOptions(select, options) {
  rebuild(select, options, () => options.map(([value, label]) => el("option", { value }, label)));
}

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);
