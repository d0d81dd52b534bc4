// The table's screen: the bar, the felt and the dock, kept in step with the server.

import { drawChips } from "./cards.js";
import { iconButton, topBar } from "./controls.js";
import { Dock } from "./dock.js";
import { div, fill } from "./dom.js";
import { Felt } from "./felt.js";
import { ask, latest } from "./link.js";
import { PACES, pace, setPace } from "./motion.js";
import { complain, notify, speak } from "./overlays.js";
import { Playback } from "./playback.js";
import { showCoach, showPeople, showReview, showRules } from "./sheets.js";

/** @type {Record<string, "coach" | "odds" | "counting">} */
const SWITCHES = { c: "coach", o: "odds", k: "counting" };

/** @implements {View} */
export class TableScreen {
  #bar = topBar("");
  #purse = div("purse row");
  #coach = iconButton("coach", "Coach", showCoach);
  #felt = new Felt();
  #dock = new Dock((amount) => this.#felt.showStake(amount));
  #playback = new Playback(
    (step, isShown) => this.#play(step, isShown),
    () => this.#settle(),
  );
  #wasOver = false;
  #hadTurn = false;

  element = div("table", this.#bar.element, this.#felt.element, this.#dock.element);

  constructor() {
    const buttons = [
      iconButton("people", "Players", showPeople),
      iconButton("help", "Rules and help", showRules, "i"),
    ];
    this.#bar.element.append(this.#purse, this.#coach, ...buttons);
    this.#felt.element.addEventListener(
      "click",
      () => this.#playback.isPlaying && this.#playback.skip(),
    );
    queueMicrotask(() => this.#settle(false));
  }

  /** @param {Message} message */
  hear(message) {
    if (message.type === "remark") this.#dock.remark(message.text);
    else if (message.type === "steps") this.#playback.add(message.steps);
    else if (!latest.room.table) location.hash = "";
    else if (!this.#playback.isPlaying) this.#settle();
    if (message.type === "steps" && message.steps.some((step) => step.felt)) this.#dock.hold(true);
  }

  /** @param {string} key */
  press(key) {
    if (this.#playback.isPlaying) this.#playback.skip();
    else if (key in SWITCHES) this.#flip(SWITCHES[key]);
    else if (key === "v")
      ask("count").then((advice) => this.#dock.remark(advice.text, true), complain);
    else if (key === "t") location.hash = "stats";
    else if (key === "f") this.#changePace();
    else return this.#dock.press(key);
    return true;
  }

  leave() {
    this.#playback.stop();
    this.#felt.close();
  }

  /** @param {"coach" | "odds" | "counting"} name */
  #flip(name) {
    const isOn = !latest.room.coach[name];
    const told = `${name[0].toUpperCase()}${name.slice(1)} ${isOn ? "on" : "off"}.`;
    ask("coach", { [name]: isOn }).then(() => notify(told), complain);
  }

  #changePace() {
    const names = Object.keys(PACES);
    setPace(names[(names.indexOf(pace()) + 1) % names.length]);
    notify(`Pace: ${pace()}.`);
  }

  /** @param {Step} step @param {boolean} isShown */
  #play(step, isShown) {
    if (step.kind === "news") {
      if (step.about?.toLowerCase() !== latest.room.name?.toLowerCase()) notify(step.say);
      return;
    }
    speak(step.spoken ?? step.say);
    if (!isShown) return;
    this.#felt.play(step, latest.table?.you ?? null);
    if (step.felt) this.#showPurse(step.felt);
  }

  /** Shows the table as it is now. @param {boolean} [isMoving] */
  #settle(isMoving = true) {
    const { table, room } = latest;
    if (!table) return;
    this.#bar.heading.textContent = table.title;
    this.#bar.line.textContent = table.line;
    this.#coach.classList.toggle("on", room.coach.coach || room.coach.odds || room.coach.counting);
    this.#dock.show(table);
    this.#felt.print(table.lettering);
    this.#felt.showShoe(table.shoe);
    this.#felt.show(table.felt, table.you, isMoving);
    this.#felt.say(table.banner?.text ?? table.status, table.banner?.tone);
    this.#showPurse(table.felt);
    this.#callAttention(table);
  }

  /** @param {FeltView} felt */
  #showPurse(felt) {
    const { table } = latest;
    const own = table?.is_betting && felt.seats.find((seat) => seat.name === table.you);
    fill(this.#purse, own && drawChips(5), own && own.purse);
  }

  /** @param {TableMessage} table */
  #callAttention(table) {
    const hasTurn = table.prompt?.kind === "decision";
    document.title = hasTurn ? "Your turn · Blackjack" : "Blackjack";
    const hasCompany = table.people.filter((each) => each.is_person).length > 1;
    if (hasTurn && !this.#hadTurn && hasCompany && navigator.userActivation?.hasBeenActive)
      navigator.vibrate?.(40);
    if (table.is_over && !this.#wasOver && table.is_match) showReview();
    this.#hadTurn = hasTurn;
    this.#wasOver = table.is_over;
  }
}
