// Choosing a table's rules, or a counting system: from a list, or by typing one.

import { field, select, textInput } from "./controls.js";
import { div } from "./dom.js";

const TYPED = "…";

/**
 * @param {{label: string, other: string, typed: string, example: string}} words
 * @param {Choice[]} choices
 * @param {string} value
 * @param {(value: string) => unknown} choose
 */
function picker(words, choices, value, choose) {
  const isListed = choices.some((each) => each.value === value);
  const input = textInput(isListed ? "" : value, {
    placeholder: words.example,
    autocapitalize: "off",
  });
  input.addEventListener("change", () => choose(input.value));
  const typed = field(words.typed, input);
  typed.hidden = isListed;
  const list = select(
    [...choices, { value: TYPED, label: words.other }],
    isListed ? value : TYPED,
    (chosen) => {
      typed.hidden = chosen !== TYPED;
      if (typed.hidden) choose(chosen);
      else input.focus();
    },
    `pick-${words.label}`,
  );
  return div("stack tight", field(words.label, list), typed);
}

/** @param {Choice[]} tables @param {string} value @param {(value: string) => unknown} choose */
export function tablePicker(tables, value, choose) {
  const words = {
    label: "Table",
    other: "Other rules…",
    typed: "Rules in shorthand",
    example: "2D H17 DAS LS",
  };
  return picker(words, tables, value, choose);
}

/** @param {Choice[]} systems @param {string} value @param {(value: string) => unknown} choose */
export function systemPicker(systems, value, choose) {
  const words = {
    label: "Count",
    other: "My own tags…",
    typed: "Tags for A, 2 to 9, 10",
    example: "-1,1,1,1,1,1,0,0,0,-1",
  };
  return picker(words, systems, value, choose);
}
