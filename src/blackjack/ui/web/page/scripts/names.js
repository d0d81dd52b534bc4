// Giving one's name, and the host's leave for a name that is already someone's.

import { button, field, form, submitButton, textInput } from "./controls.js";
import { byId, changeWatcher, div, fill, h } from "./dom.js";
import { ask, latest } from "./link.js";
import { complain, sheet } from "./overlays.js";

const hasNewRequests = changeWatcher();

export function nameInput() {
  const traits = {
    id: "name",
    maxlength: 64,
    autocomplete: "nickname",
    autocapitalize: "words",
    required: true,
  };
  return textInput(latest.room.suggested_name, traits);
}

/** @param {string} label @param {"sit" | "name"} what @param {() => void} [then] */
export function nameForm(label, what, then) {
  const { asking } = latest.room;
  if (asking) {
    const cancel = button("Cancel", () => ask("withdraw").catch(complain), { look: "quiet" });
    return div(
      "row",
      h("p", { class: "grow working", role: "status" }, `Asking the host to let you be ${asking}`),
      cancel,
    );
  }
  const input = nameInput();
  const submit = () => ask(what, { name: input.value }).then(then, complain);
  return form(submit, "row name-form", field("Your name", input), submitButton(label));
}

/** Puts each guest's request before the host, on whatever screen is up. */
export function showNameRequests() {
  const { name_requests } = latest.room;
  if (!hasNewRequests(name_requests)) return;
  if (name_requests.length) sheet.close();
  const drawn = name_requests.slice(0, 2).map(({ id, name, text }) => {
    /** @param {boolean} allows */
    const decide = (allows) => () => ask("decide", { id, name, allows }).catch(complain);
    const choices = div(
      "buttons",
      button("Refuse", decide(false), { look: "quiet" }),
      button("Allow", decide(true), { look: "primary" }),
    );
    return div("toast stack", h("p", {}, text), choices);
  });
  fill(byId("name-requests"), ...drawn);
}
