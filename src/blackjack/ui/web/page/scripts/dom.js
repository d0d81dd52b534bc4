// Building elements. Text only ever goes in as text, so a name can never become markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {(event: any) => unknown} Listener */
/** @typedef {Record<string, string | number | boolean | null | undefined | Listener>} Traits */

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} element
 * @param {Traits} traits attributes, `on...` listeners and `--custom` properties
 * @param {Child[]} children
 */
function dress(element, traits, children) {
  for (const [name, value] of Object.entries(traits)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === null || value === undefined || value === false) continue;
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Traits} [traits]
 * @param {Child[]} children
 */
export function h(tag, traits = {}, ...children) {
  return dress(document.createElement(tag), traits, children);
}

/** @param {string} tag @param {Traits} [traits] @param {Child[]} children */
export function svg(tag, traits = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), traits, children);
}

/** @param {string} names @param {Child[]} children */
export function div(names, ...children) {
  return h("div", { class: names }, ...children);
}

/** @param {(string | false | null | undefined)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} name */
export function icon(name) {
  const picture = svg("use", { href: `#icon-${name}` });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, picture);
}

/** @param {Span[]} spans */
export function rich(spans) {
  return spans.map(([text, tone]) => h("span", { class: tone }, text));
}

/**
 * Replaces the children. The focus stays with the control of the same id, or else near it.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...present(children));
  if (focused && focused !== document.activeElement) {
    parent.tabIndex = -1;
    ((focused.id && document.getElementById(focused.id)) || parent).focus({ preventScroll: true });
  }
}

/**
 * A function that says whether its value differs from the last one, to spare a redrawing.
 * @returns {(value: unknown) => boolean}
 */
export function changeWatcher() {
  let last = "";
  return (value) => last !== (last = JSON.stringify([value]));
}
