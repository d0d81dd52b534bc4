// The bet slip. The server holds it: this draws it, and passes on each tap and key.

import { chipClass, drawChips } from "./cards.js";
import { button, iconButton, pressable, stepper } from "./controls.js";
import { div, fill, h } from "./dom.js";

/** @type {Record<string, [edit: string, value?: number]>} */
const KEYS = {
  ArrowUp: ["step", 1],
  ArrowDown: ["step", -1],
  ArrowLeft: ["turn", -1],
  ArrowRight: ["turn", 1],
  Backspace: ["rub-out"],
};

export class Slip {
  #edit;
  #boxes = div("slip");
  #rack = div("rack");

  /** @param {(edit: string, value?: string | number) => void} edit */
  constructor(edit) {
    this.#edit = edit;
  }

  /** @param {BetPrompt} prompt @param {(reply: object) => void} answer @param {HTMLElement} hint */
  controls(prompt, answer, hint) {
    return [
      this.#boxes,
      this.#rack,
      div(
        "buttons",
        hint,
        prompt.may_sit_out &&
          button("Sit out", () => answer({ sit_out: true }), {
            look: "quiet aside",
            key: "x",
            id: "sit-out",
          }),
        button("Deal", () => answer({}), { look: "primary big", key: "Enter", id: "deal" }),
      ),
    ];
  }

  /** @param {string} key */
  press(key) {
    if (/^[\d.]$/.test(key)) this.#edit("type", key);
    else if (key in KEYS) this.#edit(...KEYS[key]);
    else return false;
    return true;
  }

  /** @param {SlipView} slip */
  draw({ boxes, chips, is_full }) {
    fill(
      this.#boxes,
      ...boxes.map((box) => (box.kind === "spots" ? this.#spots(box) : this.#box(box))),
    );
    this.#boxes
      .querySelector("[aria-pressed=true]")
      ?.scrollIntoView({ block: "nearest", inline: "center" });
    const clear = iconButton("clear", "Clear", () => this.#edit("clear"));
    clear.id = "clear";
    fill(this.#rack, ...chips.map((value) => this.#chip(value, is_full)), clear);
  }

  /** @param {SlipBox} box */
  #box({ place, kind, label, text, value, is_chosen }) {
    return pressable(
      { id: `place-${place}`, class: "place", "aria-pressed": String(is_chosen) },
      () => this.#edit("choose", place),
      value > 0 && kind === "bet" && drawChips(value),
      h("span", {}, h("small", {}, label), h("b", { "aria-live": "polite" }, text)),
    );
  }

  /** @param {SlipBox} box */
  #spots({ value, most, text }) {
    const range = { value, least: 1, most, shown: text };
    return stepper("spots", range, (next) => this.#edit("spots", next));
  }

  /** @param {number} value @param {boolean} isOff */
  #chip(value, isOff) {
    const written = value.toLocaleString("en");
    const traits = {
      id: `chip-${value}`,
      class: chipClass(value),
      "aria-label": `Add ${written}`,
      "aria-disabled": isOff && "true",
    };
    const add = () => this.#edit("add", value);
    return pressable(traits, add, value % 1000 ? written : `${value / 1000}K`);
  }
}
