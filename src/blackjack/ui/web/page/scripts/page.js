// What the screens away from the felt share.

import { topBar } from "./controls.js";
import { div, fill, h } from "./dom.js";
import { latest } from "./link.js";

/** The table last chosen for a chart or a drill, so that the next one starts from it. */
export const studied = { rules: "", system: "" };

export function studyChoices() {
  studied.rules ||= latest.room.table?.rules ?? "casino";
  studied.system ||= latest.room.coach.system;
  return studied;
}

/** @param {string} title @param {Node[]} children @param {string} [back] */
export function page(title, children, back) {
  return div("page", topBar(title, back).element, div("content stack", ...children));
}

/**
 * Fills `place` with what `making` gives, or with why it failed. Only the latest call counts.
 * @param {HTMLElement} place
 * @param {Promise<import("./dom.js").Child[]>} making
 */
export async function load(place, making) {
  const note = h("p", { class: "note working", role: "status" }, "Working it out");
  fill(place, note);
  const children = await making.catch((error) => [
    h("p", { class: "problem", role: "alert" }, error.message),
  ]);
  if (note.parentNode === place) fill(place, ...children);
}
