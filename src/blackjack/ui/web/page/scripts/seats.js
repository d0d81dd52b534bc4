// Drawing hands and seats from what the server says of them.

import { drawChips } from "./cards.js";
import { classes, div, h } from "./dom.js";

/** @typedef {(code: CardCode) => HTMLElement} CardSource */

/** @param {HandView} hand @param {CardSource} cardFor */
export function drawHand(hand, cardFor) {
  const cards = hand.cards.map(cardFor);
  cards.forEach((card, place) => {
    card.classList.toggle("doubled", Boolean(hand.is_doubled) && place === cards.length - 1);
  });
  const chips = hand.bet ? drawChips(hand.bet) : null;
  const { outcome } = hand;
  return h(
    "div",
    {
      class: classes("hand", hand.is_active && "active", outcome && `ended-${outcome.tone}`),
      role: "img",
      "aria-label": hand.spoken,
    },
    cards.length || hand.bet === undefined
      ? div("cards", ...cards)
      : div(chips ? "circle staked" : "circle", chips),
    outcome && h("span", { class: `outcome ${outcome.tone}` }, outcome.text),
    div(
      "under",
      hand.total && h("span", { class: classes("total", hand.is_21 && "twenty-one") }, hand.total),
      hand.stake && h("span", { class: "stake" }, cards.length > 0 && chips, hand.stake),
      hand.free && h("span", { class: "free-stake" }, h("small", {}, "Free"), hand.free),
    ),
  );
}

/** @param {SeatView} seat @param {boolean} isOwn @param {CardSource} cardFor */
export function drawSeat(seat, isOwn, cardFor) {
  const look = classes(
    "seat",
    isOwn && "own",
    seat.is_active && "active",
    seat.is_idle && "idle",
    seat.hands.length > 1 && "several",
    seat.hands.length > 2 && "many",
  );
  // A purse beside the number of a spot would read as one figure.
  const figure = seat.net ?? { text: seat.label === seat.name ? seat.purse : "", tone: "dim" };
  const tags = seat.tags.map((tag) => h("li", { class: tag.tone }, tag.text));
  return h(
    "section",
    { class: look, "aria-label": seat.label + (isOwn ? " (you)" : ""), "data-seat": seat.key },
    div("hands", ...seat.hands.map((hand) => drawHand(hand, cardFor))),
    tags.length > 0 && h("ul", { class: "tags" }, ...tags),
    div(
      "plate",
      h("bdi", { class: "name" }, seat.label),
      figure.text && h("span", { class: figure.tone }, figure.text),
    ),
  );
}
