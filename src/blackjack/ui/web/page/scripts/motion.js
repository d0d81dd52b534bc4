// How things move, and how fast. Nothing moves for someone who has asked their system for that.

import { h } from "./dom.js";

/** @type {Record<string, number>} */
export const PACES = { slow: 1.7, normal: 1, fast: 0.5, instant: 0 };
const EASING = "cubic-bezier(.2, .75, .25, 1)";
const SPARKS = 14;
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

let chosen = remembered() ?? "normal";

function remembered() {
  try {
    const name = localStorage.getItem("pace");
    return name && name in PACES ? name : null;
  } catch {
    return null; // storage is switched off
  }
}

export function pace() {
  return chosen;
}

/** @param {string} name */
export function setPace(name) {
  chosen = name;
  try {
    localStorage.setItem("pace", name);
  } catch {
    // Then it lasts until the page is closed.
  }
}

export function isStill() {
  return reduced.matches || !PACES[chosen] || document.hidden;
}

/**
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {number} time in milliseconds, at the normal pace
 */
export function animate(element, frames, time) {
  return element.animate(frames, {
    duration: isStill() ? 0 : time * PACES[chosen],
    easing: EASING,
  });
}

/**
 * The transform that puts a thing at `from` over `to`.
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function shift(from, to) {
  const across = to.x + to.width / 2 - from.x - from.width / 2;
  const down = to.y + to.height / 2 - from.y - from.height / 2;
  return `translate(${across}px, ${down}px)`;
}

/**
 * Brings an element to where it lies now, from where it was.
 * @param {Element} element
 * @param {DOMRect} was
 * @param {DOMRect} now
 * @param {number} [spin] in degrees
 */
export function slide(element, was, now, spin = 0) {
  if (Math.abs(was.x - now.x) + Math.abs(was.y - now.y) + Math.abs(was.width - now.width) < 1)
    return;
  const transform = `${shift(now, was)} scale(${was.width / now.width}) rotate(${spin}deg)`;
  const zIndex = spin ? 5 : "auto"; // a card from the shoe flies over the others
  animate(
    element,
    [
      { transform, zIndex },
      { transform: "none", zIndex },
    ],
    380,
  );
}

/** @param {Element} card */
export function turnOver(card) {
  const edgeOn = "perspective(500px) rotateY(90deg) scale(1.15)";
  animate(card, [{ transform: edgeOn }, { transform: "perspective(500px)" }], 450);
}

/**
 * Lays an element over `place`, in front of everything.
 * @param {HTMLElement} stage
 * @param {HTMLElement} element
 * @param {DOMRect} place
 */
function lay(stage, element, place) {
  const origin = stage.getBoundingClientRect();
  element.style.left = `${place.x - origin.x - stage.clientLeft}px`;
  element.style.top = `${place.y - origin.y - stage.clientTop}px`;
  element.setAttribute("aria-hidden", "true");
  stage.append(element);
}

/** @param {DOMRect} box */
export function middleOf(box) {
  return new DOMRect(box.x + box.width / 2, box.y + box.height / 2);
}

/**
 * Sends an element across the stage, and removes it there.
 * @param {HTMLElement} stage
 * @param {HTMLElement} element
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {number} time
 */
export function sendOff(stage, element, from, to, time) {
  element.classList.add("flying");
  lay(stage, element, from);
  const path = [
    { opacity: 1, offset: 0.85 },
    { transform: `${shift(from, to)} scale(.6)`, opacity: 0 },
  ];
  animate(element, path, time).onfinish = () => element.remove();
}

/**
 * A word that bursts out of a place.
 * @param {HTMLElement} stage
 * @param {HTMLElement} word
 * @param {DOMRect} place
 */
export function celebrate(stage, word, place) {
  const middle = middleOf(place);
  lay(stage, word, middle);
  const life = [
    { scale: 0.3, opacity: 0 },
    { scale: 1, opacity: 1, offset: 0.5 },
    { scale: 1.05, opacity: 1, offset: 0.98 },
    { opacity: 0 },
  ];
  animate(word, life, 1700).onfinish = () => word.remove();
  for (let spark = 0; spark < SPARKS; spark++) {
    const angle = (2 * Math.PI * spark) / SPARKS;
    const reach = word.offsetWidth * 0.5 + 30 + 26 * (spark % 3);
    const end = new DOMRect(middle.x + reach * Math.cos(angle), middle.y + reach * Math.sin(angle));
    sendOff(stage, h("span", { class: "spark" }), middle, end, 1000);
  }
}
