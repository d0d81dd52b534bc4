// Choosing a drill.

import { field, pressable, select } from "./controls.js";
import { div, h } from "./dom.js";
import { ask, catalogue, latest } from "./link.js";
import { nameForm } from "./names.js";
import { complain } from "./overlays.js";
import { load, page, studyChoices } from "./page.js";
import { systemPicker, tablePicker } from "./pickers.js";

/** @param {Record<string, string>} labels @returns {Choice[]} */
const choices = (labels) => Object.entries(labels).map(([value, label]) => ({ value, label }));

const HANDS = choices({
  "": "All hands",
  hard: "Hard only",
  soft: "Soft only",
  pairs: "Pairs only",
  free: "Free hands only",
});
const SPEEDS = choices({ 1500: "Slow", 1000: "Steady", 600: "Quick", 350: "Very quick" }).reverse();
const GROUPS = choices({ 1: "One by one", 2: "In pairs", 3: "In threes" });

const extras = { only: "", pace: "1000", group: "1" };
let lastKind = "strategy";

/**
 * Begins a sitting, by default at the same drill again.
 * @param {string} [kind]
 * @returns {Promise<DrillView>}
 */
export function startDrill(kind = lastKind) {
  lastKind = kind;
  return ask("drill", {
    ...studyChoices(),
    kind,
    only: extras.only,
    pace: Number(extras.pace),
    group: Number(extras.group),
  });
}

/** @returns {View} */
export function drillsScreen() {
  const [body, who] = [div("stack"), div("")];
  const chosen = studyChoices();
  let seen = "";
  const hear = () => {
    const { name, asking } = latest.room;
    if (seen === (seen = `${name} ${asking}`)) return;
    const saved = h(
      "p",
      { class: "note" },
      name ? `You are drilling as ${name}.` : "Give a name, and your progress is kept.",
    );
    who.replaceChildren(div("stack tight", saved, !name && nameForm("Use it", "name")));
  };
  /** @param {Choice} drill */
  const tile = ({ value, label, note }) => {
    const title = h("b", {}, label);
    const start = () => {
      title.classList.add("working");
      startDrill(value)
        .then(() => (location.hash = "drill"), complain)
        .finally(() => title.classList.remove("working"));
    };
    return pressable({ class: "tile" }, start, title, h("small", {}, note));
  };
  /** @param {string} label @param {Choice[]} listed @param {keyof typeof extras} key */
  const extra = (label, listed, key) =>
    field(
      label,
      select(listed, extras[key], (value) => (extras[key] = value)),
    );
  hear();
  load(
    body,
    catalogue().then(({ tables, systems, drills }) => [
      who,
      div(
        "fields top",
        tablePicker(tables, chosen.rules, (value) => (chosen.rules = value)),
        systemPicker(systems, chosen.system, (value) => (chosen.system = value)),
      ),
      div("tiles large", ...drills.map(tile)),
      div(
        "fields top",
        extra("Strategy: hands", HANDS, "only"),
        extra("Count: speed", SPEEDS, "pace"),
        extra("Count: cards", GROUPS, "group"),
      ),
    ]),
  );
  return { element: page("Drills", [body]), hear };
}
