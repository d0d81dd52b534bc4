// A table's chart and edge, and its indices for any count.

import { drawBlocks } from "./blocks.js";
import { field, select } from "./controls.js";
import { div, fill } from "./dom.js";
import { ask, catalogue } from "./link.js";
import { load, page, studyChoices } from "./page.js";
import { systemPicker, tablePicker } from "./pickers.js";

const KINDS = [
  { value: "chart", label: "Basic strategy" },
  { value: "indices", label: "Indices" },
];

/** @returns {View} */
export function chartScreen() {
  const [choices, counts, body] = [div("fields top"), div(""), div("stack")];
  const chosen = studyChoices();
  let kind = KINDS[0].value;
  /** @param {() => unknown} change */
  const show = (change) => {
    change();
    counts.hidden = kind !== "indices";
    load(body, ask(kind, chosen).then(drawBlocks));
  };
  catalogue().then(({ tables, systems }) => {
    fill(
      counts,
      systemPicker(systems, chosen.system, (value) => show(() => (chosen.system = value))),
    );
    fill(
      choices,
      tablePicker(tables, chosen.rules, (value) => show(() => (chosen.rules = value))),
      field(
        "Show",
        select(KINDS, kind, (value) => show(() => (kind = value))),
      ),
      counts,
    );
  });
  show(() => null);
  return { element: page("Charts", [choices, body]) };
}
