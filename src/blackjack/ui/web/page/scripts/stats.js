// One's own results, and a saved round played again.

import { drawBlocks } from "./blocks.js";
import { drawCard } from "./cards.js";
import { button, field, select, topBar } from "./controls.js";
import { div, fill, h, icon } from "./dom.js";
import { Felt } from "./felt.js";
import { ask, latest } from "./link.js";
import { nameForm } from "./names.js";
import { complain, speak } from "./overlays.js";
import { load, page } from "./page.js";

const REPLAY_STEP = 800;

/** Whose statistics the host last looked at. @type {string | undefined} */
let looked;

/** @param {string} back the route that it was opened from @returns {View} */
export function statsScreen(back) {
  const body = div("stack");
  let seen = "";
  /** @param {string} [name] */
  const show = (name) =>
    load(
      body,
      ask("stats", { name }).then((stats) => {
        looked = stats.name ?? undefined;
        return draw(stats);
      }),
    );
  /** @param {StatsView} stats */
  const draw = ({ name, players, blocks, rounds, training }) => [
    players.length > 1 &&
      field(
        "Player",
        select(
          players.map((value) => ({ value, label: value })),
          name ?? "",
          show,
        ),
      ),
    ...drawBlocks(blocks),
    !latest.room.is_host && !latest.room.name && nameForm("Use it", "name"),
    rounds.length > 0 &&
      div("panel", h("h2", {}, "Recent rounds"), div("list", ...rounds.map(drawPast))),
    ...drawBlocks(training),
  ];
  const hear = () => seen !== (seen = `${latest.room.name} ${latest.room.asking}`) && show(looked);
  hear();
  return { element: page("Statistics", [body], back), hear };
}

/** @param {PastRound} round */
function drawPast({ id, hands, text, when, net }) {
  const cards = hands.map((hand) =>
    h(
      "span",
      { class: "cards", role: "img", "aria-label": hand.spoken },
      ...hand.cards.map(drawCard),
    ),
  );
  return h(
    "a",
    { class: "row past", href: `#replay/${id}`, title: "Watch it again" },
    h("span", { class: "row wraps held" }, ...cards),
    h("span", { class: "grow" }, text, h("small", {}, when)),
    h("b", { class: net.tone }, net.text),
    icon("next"),
  );
}

/** @param {string} id @returns {View} */
export function replayScreen(id) {
  const [bar, felt, controls] = [topBar("Replay", "stats"), new Felt(), div("controls")];
  /** @type {ReplayView | undefined} */
  let replay;
  let [place, timer] = [0, 0];

  /** @param {number} next @param {boolean} [goesOn] */
  function go(next, goesOn) {
    clearTimeout(timer);
    if (!replay) return;
    const last = replay.steps.length - 1;
    const step = replay.steps[(place = next)];
    const isPlaying = goesOn && place < last;
    felt.play(step, replay.name);
    felt.say(step.kind === "pay" ? "The round is over." : step.say);
    speak(step.spoken ?? step.say);
    if (isPlaying) timer = setTimeout(() => go(place + 1, true), REPLAY_STEP);
    const label = isPlaying ? "Pause" : place < last ? "Play" : "Again";
    fill(
      controls,
      div(
        "buttons",
        button("Back", () => go(place - 1), {
          id: "back",
          look: "big",
          key: "ArrowLeft",
          isOff: place === 0,
        }),
        button(label, () => go(place < last ? place : 0, !isPlaying), {
          id: "play",
          look: "primary big",
          key: "Enter",
        }),
        button("Next", () => go(place + 1), {
          id: "next",
          look: "big",
          key: "ArrowRight",
          isOff: place === last,
        }),
      ),
    );
  }

  ask("replay", { round: Number(id), name: looked }).then((/** @type {ReplayView} */ view) => {
    replay = view;
    bar.heading.textContent = view.title;
    bar.line.textContent = view.line;
    felt.print(view.lettering);
    go(0, true);
  }, complain);
  const leave = () => {
    replay = undefined;
    felt.close();
  };
  return { element: div("table", bar.element, felt.element, div("dock slim", controls)), leave };
}
