// The felt: it lays out a view with the largest cards that fit, and moves each card to its place.

import { drawCard, drawChips, drawTray } from "./cards.js";
import { changeWatcher, classes, div, fill, h, svg } from "./dom.js";
import { animate, celebrate, isStill, middleOf, sendOff, slide, turnOver } from "./motion.js";
import { drawHand, drawSeat } from "./seats.js";

/** Widths of one's own cards and of other people's, from the best to the last resort. */
const SIZES = [
  [124, 96], [112, 84], [100, 72], [92, 62], [84, 52], [76, 46], [68, 42],
  [62, 38], [56, 36], [50, 33], [44, 30], [40, 28],
];
const LEAST_ROOMY = 60;
const HOLE = "dealer null 0";
const wide = matchMedia("(min-width: 700px)");

export class Felt {
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  #size = 0;
  #hasOwn = false;
  #dealer = div("dealer");
  #seats = div("seats");
  #shoe = div("pile shoe");
  #tray = div("pile tray");
  #lettering = svg("svg", { class: "lettering", viewBox: "0 0 440 100", "aria-hidden": "true" });
  #caption = div("caption");
  #isNewCaption = changeWatcher();
  #watcher = new ResizeObserver(() => this.#fit(0));

  element = div(
    "felt",
    this.#tray,
    this.#shoe,
    this.#dealer,
    div("middle", this.#lettering, this.#caption),
    this.#seats,
  );

  constructor() {
    this.#watcher.observe(this.element);
    this.showShoe(null);
  }

  close() {
    this.#watcher.disconnect();
  }

  /** @param {string[]} lines what is printed on the cloth */
  print([first, second]) {
    /** @param {string} look @param {number} y @param {string} text */
    const arc = (look, y, text) => [
      svg("path", { id: `arc-${look}`, d: `M0 ${y}Q220 ${y + 90} 440 ${y}`, fill: "none" }),
      svg("text", { class: look }, svg("textPath", { href: `#arc-${look}`, startOffset: "50%" }, text.toUpperCase())),
    ];
    const rule = svg("path", { class: "rule", d: "M10 21Q220 104 430 21M0 45Q220 134 440 45" });
    this.#lettering.replaceChildren(rule, ...arc("first", 6, first), ...arc("second", 35, second));
  }

  /** @param {TableMessage["shoe"]} shoe null where every round is shuffled */
  showShoe(shoe) {
    fill(this.#shoe, drawCard(null), shoe?.left);
    fill(this.#tray, shoe && drawTray({ ...shoe, share: shoe.tray }), shoe && "Discards");
  }

  /** @param {string} text @param {string} [tone] with one, it is a banner */
  say(text, tone) {
    if (this.#isNewCaption([text, tone])) {
      fill(this.#caption, h("p", { class: classes(tone && "banner", tone) }, text));
    }
  }

  /** @param {FeltView} view @param {string | null} you @param {boolean} [isMoving] */
  show(view, you, isMoving = true) {
    const moves = isMoving && !isStill();
    const before = this.#cards;
    const places = new Map(moves ? [...before].map(([key, card]) => [key, card.getBoundingClientRect()]) : []);
    this.#draw(view, you);
    // Within a round cards only shrink, so that the table does not keep changing size.
    const isSameRound = [...before.keys()].every((key) => key === HOLE || this.#cards.has(key));
    this.#fit(isSameRound && before.size ? this.#size : 0);
    if (moves) this.#move(before, places);
  }

  /** Plays one thing that happened. @param {Step} step @param {string | null} you */
  play(step, you) {
    if (step.felt) this.show(step.felt, you);
    if (step.say || step.kind === "clear") this.say(step.say);
    if (isStill()) return;
    if (step.kind === "pay") step.felt?.seats.forEach((seat) => this.#pay(seat));
    if (step.kind === "peek") this.#nudge(this.#cards.get(HOLE), "-8deg");
    if (step.kind === "shuffle") this.#nudge(this.#shoe.firstElementChild, "360deg");
    const seat = step.mark && this.#seat(step.mark.seat);
    if (step.mark && seat) {
      const word = h("span", { class: classes("mark", seat.matches(".own") && "own") }, step.mark.text);
      celebrate(this.element, word, seat.getBoundingClientRect());
    }
  }

  /** @param {FeltView} view @param {string | null} you */
  #draw(view, you) {
    const before = this.#cards;
    this.#cards = new Map();
    /** @param {string} owner @returns {import("./seats.js").CardSource} */
    const source = (owner) => (code) => {
      let twin = 0;
      while (this.#cards.has(`${owner} ${code} ${twin}`)) twin++;
      const key = `${owner} ${code} ${twin}`;
      const card = before.get(key) ?? drawCard(code);
      card.getAnimations().forEach((animation) => animation.cancel());
      this.#cards.set(key, card);
      return card;
    };
    fill(this.#dealer, drawHand(view.dealer, source("dealer")));
    const seats = view.seats.map((seat) => drawSeat(seat, seat.name === you, source(`seat ${seat.key}`)));
    const middle = (seats.length - 1) / 2;
    seats.forEach((seat, place) => seat.style.setProperty("--rise", String(((place - middle) / 3) ** 2)));
    this.#hasOwn = view.seats.some((seat) => seat.name === you);
    fill(this.#seats, ...seats, div("break"));
  }

  /** @param {number} first the first of the sizes to try */
  #fit(first) {
    const seats = this.#seats;
    seats.classList.remove("scrolls");
    for (this.#size = first; ; this.#size++) {
      const [own, other] = SIZES[this.#size];
      this.#resize(own, other);
      const isWrapped = wide.matches && this.#isWrapped();
      seats.classList.toggle("wrapped", isWrapped);
      // One curve reads better than two rows, for as long as its cards are a fair size.
      const fits = !this.#overflows() && !(isWrapped && other > 46);
      if (fits || this.#size === SIZES.length - 1) break;
    }
    if (!this.#overflows()) return;
    seats.classList.add("scrolls");
    const wanted = seats.querySelector(".seat.active") ?? seats.querySelector(".seat.own");
    if (wanted instanceof HTMLElement) seats.scrollTop = wanted.offsetTop + wanted.offsetHeight - seats.clientHeight;
  }

  /** @param {number} own @param {number} other */
  #resize(own, other) {
    const { style } = this.element;
    const dealer = Math.round(this.#hasOwn ? own * 0.88 : other * 1.2);
    style.setProperty("--own", `${own}px`);
    style.setProperty("--other", `${other}px`);
    style.setProperty("--dealer", `${dealer}px`);
    for (const seat of this.#seats.querySelectorAll(".seat")) {
      seat.classList.toggle("roomy", (seat.matches(".own") ? own : other) >= LEAST_ROOMY);
    }
  }

  #isWrapped() {
    const lefts = [...this.#seats.querySelectorAll(".seat")].map((seat) => seat.getBoundingClientRect());
    return lefts.some((box, place) => place > 0 && box.left < lefts[place - 1].right);
  }

  #overflows() {
    const seats = this.#seats;
    const cards = /** @type {HTMLElement[]} */ ([...this.#dealer.querySelectorAll(".card")]);
    const last = cards.at(-1);
    const reach = last ? last.offsetLeft + last.offsetWidth - cards[0].offsetLeft : 0;
    const between = 2 * this.#shoe.offsetLeft - this.element.clientWidth - 8;
    const height = Math.max(0, ...[...seats.children].map((each) => (each instanceof HTMLElement ? each.offsetTop + each.offsetHeight : 0)));
    const isTooWide = [...seats.querySelectorAll(".hands")].some((each) => each.clientWidth > seats.clientWidth - 6);
    return height > seats.clientHeight + 1 || isTooWide || reach > between;
  }

  /** @param {Map<string, HTMLElement>} before @param {Map<string, DOMRect>} places */
  #move(before, places) {
    const shoe = /** @type {Element} */ (this.#shoe.firstElementChild).getBoundingClientRect();
    const now = [...this.#cards].map(([key, card]) => ({ key, card, box: card.getBoundingClientRect() }));
    const isRevealed = before.has(HOLE) && !this.#cards.has(HOLE) && now.length > 0;
    const hole = isRevealed && this.#dealer.querySelectorAll(".card")[1];
    for (const { key, card, box } of now) {
      const was = places.get(key);
      if (card === hole) turnOver(card);
      else slide(card, was ?? shoe, box, was ? 0 : -50);
    }
    for (const [key, box] of places) {
      const card = before.get(key);
      if (!card || this.#cards.has(key) || (key === HOLE && hole)) continue;
      card.style.setProperty("--card", `${box.width}px`);
      sendOff(this.element, card, box, this.#tray.getBoundingClientRect(), 450);
    }
  }

  /** @param {SeatView} seat */
  #pay(seat) {
    const place = this.#seat(seat.key)?.querySelector(".stake")?.getBoundingClientRect();
    if (!place || !seat.net || seat.net.tone === "even") return;
    const ends = [middleOf(this.#dealer.getBoundingClientRect()), middleOf(place)];
    const [from, to] = seat.net.tone === "good" ? ends : ends.reverse();
    const chips = drawChips(seat.hands[0].bet ?? 1);
    chips.style.setProperty("--chip", "34px");
    sendOff(this.element, chips, from, to, 1000);
  }

  /** @param {Element | null | undefined} card @param {string} rotate */
  #nudge(card, rotate) {
    if (card) animate(card, [{ rotate: "0deg" }, { rotate, translate: "0 -6px" }, { rotate: "0deg" }], 700);
  }

  /** @param {string} key */
  #seat(key) {
    return [...this.#seats.children].find((seat) => seat.getAttribute("data-seat") === key);
  }
}
