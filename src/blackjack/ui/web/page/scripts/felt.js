// The felt: it draws a view, and moves each card from where it was to where it now lies.

import { drawCard, drawTray } from "./cards.js";
import { changeWatcher, classes, div, fill, h, icon, svg } from "./dom.js";
import { fit } from "./fitting.js";
import { animate, carry, celebrate, isStill, send, slide, turnOver } from "./motion.js";
import { drawHand, drawSeat } from "./seats.js";
import { sound } from "./sound.js";
import { Stakes } from "./stakes.js";

const HOLE = "dealer null 0";
const RIFFLE = 7;

export class Felt {
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  /** @type {HTMLElement[]} */
  #drawnSeats = [];
  #layout = 0;
  /** The felt's size when it was last fitted, if that began with the best layout. */
  #fittedTo = "";
  #stakes = new Stakes();
  #dealer = div("dealer");
  #seats = div("seats");
  #shoe = div("pile shoe");
  #tray = div("pile tray");
  #lettering = svg("svg", { class: "lettering", viewBox: "0 0 440 100", "aria-hidden": "true" });
  #caption = div("caption");
  #shuffled = h("p", { class: "shuffled", hidden: true }, icon("clear"), "Shuffled: a new shoe");
  #isNewCaption = changeWatcher();
  #isNewLettering = changeWatcher();
  #isNewShoe = changeWatcher();
  #isNewView = changeWatcher();
  #watcher = new ResizeObserver(() => this.#size === this.#fittedTo || this.#fit(0));

  element = div(
    "felt",
    this.#tray,
    this.#shoe,
    this.#dealer,
    div("middle", this.#lettering),
    div("words", this.#caption, this.#shuffled),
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
    if (!this.#isNewLettering([first, second])) return;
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
    if (!this.#isNewShoe(shoe)) return;
    fill(this.#shoe, drawCard(null), shoe?.left);
    fill(this.#tray, shoe && drawTray({ ...shoe, share: shoe.tray }), shoe && "Discards");
  }

  /**
   * @param {string} text
   * @param {string} [tone] with one, it is a banner
   * @param {string} [why] a line under the banner
   */
  say(text, tone, why) {
    if (!this.#isNewCaption([text, tone, why])) return;
    const line = h("p", { class: classes(tone && "banner", tone) }, text);
    fill(this.#caption, line, why && h("p", { class: "why" }, why));
  }

  /**
   * @param {FeltView} view
   * @param {string | null} you
   * @param {boolean} [isMoving]
   * @param {import("./stakes.js").Tap} [tap]
   */
  show(view, you, isMoving = true, tap) {
    const moves = isMoving && !isStill();
    const before = this.#cards;
    const places = new Map(
      moves ? [...before].map(([key, card]) => [key, card.getBoundingClientRect()]) : [],
    );
    if (this.#isNewView([view, you])) this.#drawnSeats = this.#draw(view, you);
    this.element.classList.toggle("bare", this.#cards.size === 0);
    this.#shuffled.hidden = !view.is_shuffled;
    // Within a round cards only shrink, so that the table does not keep changing size.
    const isSameRound = before.size > 0 && this.#cards.size >= before.size;
    this.#fit(isSameRound ? this.#layout : 0);
    const dealer = isMoving ? this.#dealer.getBoundingClientRect() : null;
    this.#stakes.follow(view.seats, this.#drawnSeats, dealer, tap);
    if (moves) this.#move(before, places, isSameRound);
  }

  /** Plays one thing that happened. @param {Step} step @param {string | null} you */
  play(step, you) {
    if (step.kind !== "shuffle" && (step.say || step.kind === "clear")) this.say(step.say);
    if (step.felt) this.show(step.felt, you);
    if (["deal", "card", "reveal"].includes(step.kind)) sound("card");
    if (step.kind === "shuffle") this.#shuffle();
    if (step.kind === "peek") this.#nudge(this.#cards.get(HOLE), "-8deg");
    if (step.mark) this.#celebrate(step.mark);
  }

  get #size() {
    const { width, height } = this.element.getBoundingClientRect();
    return `${width} ${height}`;
  }

  /** @param {number} first the first layout to try */
  #fit(first) {
    this.#layout = fit(this.element, first);
    this.#fittedTo = first === 0 ? this.#size : "";
  }

  #shuffle() {
    if (!this.#tray.hasChildNodes()) return; // it happens after every round
    sound("shuffle");
    const [tray, shoe] = [this.#tray, this.#shoe].map((pile) => pile.getBoundingClientRect());
    for (let card = 0; card < RIFFLE && !isStill(); card++)
      send(drawCard(null), 500 + 130 * card, tray, shoe);
  }

  /** @param {NonNullable<Step["mark"]>} mark */
  #celebrate({ seat: key, text }) {
    const seat = [...this.#seats.children].find((each) => each.getAttribute("data-seat") === key);
    const isGrand = Boolean(seat?.matches(".own") && seat.querySelector(".bonus:not(.paid)"));
    if (isGrand) sound("gold");
    if (!seat || isStill()) return;
    const word = h("span", { class: classes("mark", isGrand && "grand") }, text);
    const { x, y, width } = seat.getBoundingClientRect();
    celebrate(word, new DOMRect(x, y, width), isGrand);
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
      for (const each of card.getAnimations()) if (each.id !== "carry") each.cancel();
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
    this.#seats.style.setProperty("--count", String(seats.length));
    fill(this.#seats, ...seats, div("break"));
    return seats;
  }

  /**
   * @param {Map<string, HTMLElement>} before
   * @param {Map<string, DOMRect>} places
   * @param {boolean} isSameRound
   */
  #move(before, places, isSameRound) {
    const shoe = /** @type {Element} */ (this.#shoe.firstElementChild).getBoundingClientRect();
    const now = [...this.#cards].map(([key, card]) => ({
      key,
      card,
      box: card.getBoundingClientRect(),
    }));
    const gone = new Map([...before].filter(([key]) => !this.#cards.has(key)));
    const hole = isSameRound && gone.delete(HOLE) && this.#dealer.querySelectorAll(".card")[1];
    for (const { key, card, box } of now) {
      const was = places.get(key);
      // A card that has left one hand and come to another has changed hands.
      const [left = ""] = [...gone].find(([, old]) => old.dataset.card === card.dataset.card) ?? [];
      if (card === hole) turnOver(card);
      else if (!was && isSameRound && gone.delete(left)) carry(card, places.get(left) ?? shoe, box);
      else slide(card, was ?? shoe, box, was ? 0 : -50);
    }
    const tray = this.#tray.getBoundingClientRect();
    for (const [key, card] of gone) {
      const box = places.get(key) ?? tray;
      card.style.setProperty("--card", `${box.width}px`);
      send(card, 420, box, tray);
      animate(card, [{ scale: 1 }, { scale: 0.4 }], 420);
    }
  }

  /** @param {Element | null | undefined} card @param {string} rotate */
  #nudge(card, rotate) {
    if (card)
      animate(card, [{ rotate: "0deg" }, { rotate, translate: "0 -6px" }, { rotate: "0deg" }], 700);
  }
}
