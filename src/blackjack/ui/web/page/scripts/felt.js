// The felt: it draws a view, and moves each card from where it was to where it now lies.

import { drawCard, drawChips, drawTray } from "./cards.js";
import { changeWatcher, classes, div, fill, h, svg } from "./dom.js";
import { fit } from "./fitting.js";
import { animate, celebrate, isStill, middleOf, sendOff, slide, turnOver } from "./motion.js";
import { drawHand, drawSeat } from "./seats.js";

const HOLE = "dealer null 0";

export class Felt {
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  #layout = 0;
  #stake = 0;
  #dealer = div("dealer");
  #seats = div("seats");
  #shoe = div("pile shoe");
  #tray = div("pile tray");
  #lettering = svg("svg", { class: "lettering", viewBox: "0 0 440 100", "aria-hidden": "true" });
  #caption = div("caption");
  #isNewCaption = changeWatcher();
  #watcher = new ResizeObserver(() => (this.#layout = fit(this.element, 0)));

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
      svg(
        "text",
        { class: look },
        svg("textPath", { href: `#arc-${look}`, startOffset: "50%" }, text.toUpperCase()),
      ),
    ];
    const rule = svg("path", { class: "rule", d: "M10 21Q220 104 430 21M0 45Q220 134 440 45" });
    this.#lettering.replaceChildren(rule, ...arc("first", 6, first), ...arc("second", 35, second));
  }

  /** @param {TableMessage["shoe"]} shoe null where every round is shuffled */
  showShoe(shoe) {
    fill(this.#shoe, drawCard(null), shoe?.left);
    fill(this.#tray, shoe && drawTray({ ...shoe, share: shoe.tray }), shoe && "Discards");
  }

  /** Puts the bet that is being chosen in one's own circle. @param {number} amount */
  showStake(amount) {
    this.#seats.querySelector(".own .circle:not(.staked)")?.replaceChildren(drawChips(amount));
    this.#stake = amount;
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
    const places = new Map(
      moves ? [...before].map(([key, card]) => [key, card.getBoundingClientRect()]) : [],
    );
    this.#draw(view, you);
    // Within a round cards only shrink, so that the table does not keep changing size.
    const isSameRound = [...before.keys()].every((key) => key === HOLE || this.#cards.has(key));
    this.#layout = fit(this.element, isSameRound && before.size ? this.#layout : 0);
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
      const word = h(
        "span",
        { class: classes("mark", seat.matches(".own") && "own") },
        step.mark.text,
      );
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
    const seats = view.seats.map((seat) =>
      drawSeat(seat, seat.name === you, source(`seat ${seat.key}`)),
    );
    const middle = (seats.length - 1) / 2;
    seats.forEach((seat, place) =>
      seat.style.setProperty("--rise", String(((place - middle) / 3) ** 2)),
    );
    fill(this.#seats, ...seats, div("break"));
    if (this.#stake) this.showStake(this.#stake);
  }

  /** @param {Map<string, HTMLElement>} before @param {Map<string, DOMRect>} places */
  #move(before, places) {
    const shoe = /** @type {Element} */ (this.#shoe.firstElementChild).getBoundingClientRect();
    const now = [...this.#cards].map(([key, card]) => ({
      key,
      card,
      box: card.getBoundingClientRect(),
    }));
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
    const chips = drawChips(seat.hands[0].bet || 1);
    chips.style.setProperty("--chip", "34px");
    sendOff(this.element, chips, from, to, 1000);
  }

  /** @param {Element | null | undefined} card @param {string} rotate */
  #nudge(card, rotate) {
    if (card)
      animate(card, [{ rotate: "0deg" }, { rotate, translate: "0 -6px" }, { rotate: "0deg" }], 700);
  }

  /** @param {string} key */
  #seat(key) {
    return [...this.#seats.children].find((seat) => seat.getAttribute("data-seat") === key);
  }
}
