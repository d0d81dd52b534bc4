// What appears above a screen: sheets, passing notices, and words for screen readers.

import { iconButton } from "./controls.js";
import { byId, div, fill, h } from "./dom.js";

const NOTICE_TIME = 5000;
const SPOKEN_KEPT = 30;

export const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());

/** @type {(() => void) | undefined} */
let redraw;

/**
 * Opens the sheet, and returns its body.
 * @param {string} title
 * @param {(body: HTMLElement) => void} [draw] called now, and again whenever there is news
 */
export function openSheet(title, draw) {
  const body = div("stack");
  const heading = h("h2", { id: "sheet-title", class: "grow", tabindex: -1 }, title);
  const close = iconButton("close", "Close", () => sheet.close());
  fill(sheet, h("header", { class: "row" }, heading, close), body);
  redraw = () => draw?.(body);
  redraw();
  if (!sheet.open) sheet.showModal();
  heading.focus();
  return body;
}

export function refreshSheet() {
  if (sheet.open) redraw?.();
}

/** @param {string} text */
export function notify(text) {
  const notice = h("p", { class: "toast" }, text);
  fill(byId("toasts"), notice);
  setTimeout(() => notice.remove(), NOTICE_TIME);
}

/** Shows why a request was refused, where the person is looking. @param {Error} error */
export function complain(error) {
  if (!sheet.open) return notify(error.message);
  sheet.querySelector(".problem")?.remove();
  sheet.lastElementChild?.prepend(h("p", { class: "problem", role: "alert" }, error.message));
}

/** @param {string} text */
export function speak(text) {
  const log = byId("spoken");
  if (text) log.append(h("p", {}, text));
  if (log.childElementCount > SPOKEN_KEPT) log.firstElementChild?.remove();
}
