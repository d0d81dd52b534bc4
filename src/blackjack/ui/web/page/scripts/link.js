// The socket to the server, which mends itself, and the latest that it has said.

import { byId } from "./dom.js";

const LONGEST_WAIT = 3000;
const PATIENCE = 4000;
const LOST = "The connection was lost. Try again in a moment.";

export const latest = {
  room: /** @type {RoomMessage} */ ({}),
  table: /** @type {TableMessage | null} */ (null),
};

/** @type {WebSocket | undefined} */
let socket;
/** @type {(message: Message) => void} */
let listener;
let asked = 0;
let failures = 0;
let retry = 0;
/** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
const waiting = new Map();

/** @param {(message: Message) => void} hear */
export function connect(hear) {
  listener = hear;
  open();
  document.addEventListener("visibilitychange", () => document.hidden || check());
  addEventListener("online", check);
}

/**
 * Nothing is queued while the link is down: a move made then would arrive late.
 * @param {string} what
 * @param {object} [fields]
 * @returns {Promise<any>}
 */
export function ask(what, fields = {}) {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) throw new Error(LOST);
    waiting.set(++asked, { resolve, reject });
    socket.send(JSON.stringify({ ...fields, do: what, n: asked }));
  });
}

/** @type {Promise<Catalogue> | undefined} */
let listed;

/** The tables, bots, counts and drills to choose from. @param {boolean} [afresh] */
export function catalogue(afresh) {
  if (afresh || !listed) listed = ask("catalogue");
  listed.catch(() => (listed = undefined));
  return listed;
}

function open() {
  drop();
  socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = (event) => {
    drop();
    const advice =
      failures > 5 ? " If the game was started afresh, you may need its new link." : "";
    byId("offline").textContent = event.reason || `Reconnecting to the table…${advice}`;
    byId("offline").hidden = false;
    retry = setTimeout(open, Math.min(LONGEST_WAIT, 250 * 2 ** failures++));
  };
}

function drop() {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  giveUp();
}

function giveUp() {
  for (const { reject } of waiting.values()) reject(new Error(LOST));
  waiting.clear();
}

/** A phone that wakes may hold a socket that looks open and is dead. */
function check() {
  const checked = socket;
  const reopen = () => socket === checked && open();
  const timer = setTimeout(reopen, PATIENCE);
  ask("ping")
    .catch(reopen)
    .finally(() => clearTimeout(timer));
}

/** @param {Message} message */
function receive(message) {
  failures = 0;
  byId("offline").hidden = true;
  if (message.type === "reply") {
    const asker = waiting.get(message.to);
    waiting.delete(message.to);
    if (message.error) asker?.reject(new Error(message.error));
    else asker?.resolve(message.result);
    return;
  }
  if (message.type === "gap") return giveUp();
  if (message.type === "room") latest.room = message;
  if (message.type === "table") latest.table = message;
  if (!latest.room.table) latest.table = null;
  listener(message);
}
