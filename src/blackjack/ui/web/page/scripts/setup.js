// The host chooses the table: its rules, the company, and the kind of game.

import {
  described,
  field,
  form,
  pressable,
  select,
  stepper,
  submitButton,
  textInput,
  toggle,
} from "./controls.js";
import { div, fill, h } from "./dom.js";
import { openTable } from "./home.js";
import { ask, catalogue, latest } from "./link.js";
import { nameInput } from "./names.js";
import { complain, notify } from "./overlays.js";
import { load, page } from "./page.js";

/** Kept while the page is open, for the next table. */
const chosen = {
  rules: "casino",
  /** @type {Record<string, number>} */
  bots: {},
  /** The pays of each side bet that is offered. @type {Record<string, string>} */
  sideBets: {},
  spots: 1,
  match: 0,
  practice: false,
};

/** @returns {View} */
export function setupScreen() {
  const body = div("stack");
  const name = nameInput();
  const open = submitButton("Open the table", "primary grow");
  const submit = () => {
    fill(open, h("span", { class: "working" }, "Opening"));
    openTable({ ...request(), name: name.value }).catch((error) => {
      fill(open, "Open the table");
      complain(error);
    });
  };
  const element = page("Choose a table", [body]);
  element.append(div("foot", form(submit, "row name-form", field("Your name", name), open)));
  load(
    body,
    catalogue(true).then((listed) => [
      latest.room.table &&
        h("p", { class: "note" }, "Everyone who is seated moves to the new table with you."),
      rulesPart(listed),
      div("columns", companyPart(listed), sideBetsPart(listed), gamePart(listed)),
    ]),
  );
  return { element };
}

function request() {
  const { rules, spots, match, practice } = chosen;
  const bots = Object.entries(chosen.bots).flatMap(([bot, count]) => Array(count).fill(bot));
  const sideBets = Object.entries(chosen.sideBets).map(([name, pays]) => `${name}:${pays}`);
  return { rules, spots, match, practice, bots, side_bets: sideBets };
}

/**
 * A panel that is drawn again after each change.
 * @param {string} title
 * @param {(change: (act: () => unknown) => void) => import("./dom.js").Child[]} rows
 */
function panel(title, rows) {
  const list = div("list");
  /** @param {() => unknown} act */
  const change = (act) => {
    act();
    fill(list, ...rows(change));
  };
  change(() => null);
  return h("section", { class: "panel" }, h("h2", {}, title), list);
}

/** @param {Catalogue} listed */
function rulesPart(listed) {
  const [tables, fields, facts] = [div("tiles"), div("fields"), h("ul", { class: "facts" })];
  const problem = h("p", { class: "problem", role: "alert" });
  const shorthand = textInput("", { autocapitalize: "off", onchange: () => use(shorthand.value) });
  const keptName = textInput("", { maxlength: 40, autocapitalize: "off", required: true });

  /** @param {string} rules @param {string[]} [changes] */
  async function use(rules, changes = []) {
    try {
      /** @type {RulesView} */
      const view = await ask("rules", { rules, changes });
      chosen.rules = changes.length ? view.shorthand : rules;
      shorthand.value = view.shorthand;
      fill(problem, view.problem);
      fill(facts, ...view.facts.map((fact) => h("li", {}, fact)));
      fill(
        fields,
        ...view.fields.map(({ key, label, value, choices }) => {
          /** @param {string} next */
          const change = (next) => use(chosen.rules, [`${key}=${next}`]);
          const id = `rule-${key}`;
          const control = choices.length
            ? select(choices, value, change, id)
            : textInput(value, { id, onchange: (event) => change(event.target.value) });
          return field(label, control);
        }),
      );
    } catch (error) {
      fill(problem, /** @type {Error} */ (error).message);
    }
    fill(
      tables,
      ...listed.tables.map(({ value, label, note }) => {
        const traits = {
          class: "tile",
          id: `table-${value}`,
          "aria-pressed": String(value === chosen.rules),
        };
        return pressable(traits, () => use(value), h("b", {}, label), h("small", {}, note));
      }),
    );
  }

  async function keep() {
    const name = await ask("keep-table", { rules: chosen.rules, name: keptName.value });
    listed = await catalogue(true);
    notify(`Kept as ${name}.`);
    await use(name);
  }

  use(chosen.rules);
  const keeping = form(
    () => keep().catch(complain),
    "row name-form",
    field("Keep this table as", keptName),
    submitButton("Keep", ""),
  );
  const editor = div(
    "stack",
    fields,
    problem,
    field("Or type the rules in shorthand", shorthand),
    keeping,
    facts,
  );
  return div(
    "stack",
    tables,
    h("details", { class: "panel" }, h("summary", {}, "See or change the rules"), editor),
  );
}

/** @param {Catalogue} listed */
function companyPart({ bots, seats }) {
  return panel("Bots", (change) => {
    const free =
      seats - chosen.spots - Object.values(chosen.bots).reduce((sum, count) => sum + count, 0);
    return bots.map(({ value, label, note }) => {
      const count = chosen.bots[value] ?? 0;
      const range = { value: count, least: 0, most: count + Math.max(0, free) };
      return div(
        "row",
        described(label, note),
        stepper(label, range, (next) => change(() => (chosen.bots[value] = next))),
      );
    });
  });
}

/** @param {Catalogue} listed */
function sideBetsPart({ side_bets }) {
  return panel("Side bets", (change) =>
    side_bets.map(({ value, label, note, pays }) => {
      const isOn = value in chosen.sideBets;
      const flip = () =>
        change(() => (isOn ? delete chosen.sideBets[value] : (chosen.sideBets[value] = pays)));
      const input = textInput(chosen.sideBets[value] ?? "", {
        oninput: () => (chosen.sideBets[value] = input.value),
      });
      return div(
        "stack tight",
        toggle(label, note ?? "", isOn, flip),
        isOn && field(`${label} pays, to 1`, input),
      );
    }),
  );
}

/** @param {Catalogue} listed */
function gamePart({ seats, matches, usual_match }) {
  return panel("The game", (change) => [
    div(
      "row",
      described("Spots", "Hands that each person plays at once"),
      stepper("Spots", { value: chosen.spots, least: 1, most: seats }, (next) =>
        change(() => (chosen.spots = next)),
      ),
    ),
    div(
      "stack tight",
      toggle(
        "Match",
        "Equal chips, with standings by money and by skill",
        chosen.match > 0,
        (isOn) => change(() => (chosen.match = isOn ? usual_match : 0)),
      ),
      chosen.match > 0 &&
        field(
          "Length",
          select(matches, String(chosen.match), (value) => (chosen.match = Number(value))),
        ),
    ),
    toggle("Practice", "Nothing is saved", chosen.practice, (isOn) => (chosen.practice = isOn)),
  ]);
}
