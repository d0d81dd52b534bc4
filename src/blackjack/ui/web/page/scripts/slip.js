// Choosing a bet with chips or keys. The limits come from the server, which checks it again.

import { chipClass, drawChips } from "./cards.js";
import { button, iconButton, pressable, stepper } from "./controls.js";
import { div, fill, h } from "./dom.js";

/** @param {number} amount */
const written = (amount) =>
  amount.toLocaleString("en", { minimumFractionDigits: amount % 1 ? 2 : 0 });

export class Slip {
  #prompt;
  #showStake;
  /** The main bet, then each side stake. @type {number[]} */
  #stakes;
  #spots = 1;
  #chosen = 0;
  #typed = "";
  #places = div("slip");
  #rack = div("rack");

  /**
   * @param {BetPrompt} prompt
   * @param {(amount: number) => void} showStake
   * @param {Slip} [earlier]
   */
  constructor(prompt, showStake, earlier) {
    this.#prompt = prompt;
    this.#showStake = showStake;
    this.#stakes = earlier
      ? earlier.#stakes
      : [prompt.amount, ...prompt.side.map((each) => each.stake)];
    this.#spots = Math.min(earlier ? earlier.#spots : prompt.spots, prompt.most.length);
    this.#chosen = earlier ? earlier.#chosen : this.#first;
  }

  /** @param {(reply: object) => void} answer @param {HTMLElement} hint */
  controls(answer, hint) {
    const deal = () => {
      const [amount, ...side] = this.#stakes.map((stake) => stake.toFixed(2));
      answer({ amount, side, spots: this.#spots });
    };
    this.#draw();
    return [
      this.#places,
      this.#rack,
      div(
        "buttons",
        hint,
        this.#prompt.may_sit_out &&
          button("Sit out", () => answer({ sit_out: true }), {
            look: "quiet aside",
            key: "x",
            id: "sit-out",
          }),
        button("Deal", deal, { look: "primary big", key: "Enter", id: "deal" }),
      ),
    ];
  }

  /** @param {string} key */
  press(key) {
    const step = this.#chosen ? 1 : this.#prompt.least;
    if (/^[\d.]$/.test(key) || key === "Backspace") {
      const typed = key === "Backspace" ? String(this.#stake).slice(0, -1) : this.#typed + key;
      if (/^\d{0,12}(\.\d{0,2})?$/.test(typed)) this.#set(Number(typed) || 0, typed);
    } else if (key === "ArrowUp") this.#add(step);
    else if (key === "ArrowDown") this.#set(Math.max(this.#chosen ? 0 : step, this.#stake - step));
    else if (key === "ArrowLeft") this.#choose(this.#chosen - 1);
    else if (key === "ArrowRight") this.#choose(this.#chosen + 1);
    else return false;
    return true;
  }

  get #first() {
    return this.#prompt.is_fixed && this.#prompt.side.length ? 1 : 0;
  }

  get #stake() {
    return this.#stakes[this.#chosen];
  }

  get #most() {
    return this.#prompt.most[this.#spots - 1];
  }

  /** @param {number} value */
  #add(value) {
    this.#set(Math.min(this.#most, Math.round((this.#stake + value) * 100) / 100));
  }

  /** @param {number} stake @param {string} [typed] */
  #set(stake, typed = "") {
    this.#stakes[this.#chosen] = stake;
    this.#typed = typed;
    this.#draw();
  }

  /** @param {number} place */
  #choose(place) {
    this.#chosen = Math.max(this.#first, Math.min(place, this.#stakes.length - 1));
    this.#set(this.#stake);
    this.#places
      .querySelector("[aria-pressed=true]")
      ?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  #draw() {
    const { side, most, chips } = this.#prompt;
    const labels = [this.#spots > 1 ? "Bet on each" : "Bet", ...side.map((each) => each.label)];
    const range = {
      value: this.#spots,
      least: 1,
      most: most.length,
      shown: `${this.#spots} spot${this.#spots > 1 ? "s" : ""}`,
    };
    const spots = stepper("spots", range, (value) => {
      this.#spots = value;
      this.#draw();
    });
    fill(
      this.#places,
      ...labels.map((label, place) => this.#place(label, place)),
      most.length > 1 && spots,
    );
    this.#showStake(this.#stakes[0]);
    const clear = iconButton("clear", "Clear", () => this.#set(0));
    clear.id = "clear";
    fill(this.#rack, ...chips.map((value) => this.#chip(value)), clear);
  }

  /** @param {string} label @param {number} place */
  #place(label, place) {
    const stake = this.#stakes[place];
    const traits = {
      id: `place-${place}`,
      class: "place",
      "aria-pressed": String(place === this.#chosen),
    };
    const words = h(
      "span",
      {},
      h("small", {}, label),
      h("b", { "aria-live": "polite" }, written(stake)),
    );
    return pressable(
      traits,
      () => this.#choose(place),
      stake > 0 && place === 0 && drawChips(stake),
      words,
    );
  }

  /** @param {number} value */
  #chip(value) {
    const traits = {
      id: `chip-${value}`,
      class: chipClass(value),
      "aria-label": `Add ${written(value)}`,
      "aria-disabled": this.#stake >= this.#most && "true",
    };
    return pressable(
      traits,
      () => this.#add(value),
      value % 1000 ? written(value) : `${value / 1000}K`,
    );
  }
}
