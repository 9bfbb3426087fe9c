// What the page knows of its table, and the one way to ask for something there.
// It holds no rules: the server says what is legal, and why a card is not.

import { changesBetween, isYourTurn } from "./changes.js";
import { Socket } from "./socket.js";

/** @import { ChatLine, ShownHint, Invitation, ServerMessage, SheetRow, TableState, TableCommand } from "../messages.js" */
/** @import { Changes } from "./changes.js" */
/** @typedef {(table: Table, state: TableState, changes: Changes) => void} View */
/**
 * @template C
 * @typedef {C extends unknown ? Omit<C, "id" | "version"> : never} Unstamped
 */
/** @typedef {Unstamped<TableCommand>} Order */
/** @typedef {(message: ServerMessage, answered?: Order) => void} Listener */

const OBJECTION_MS = 3500;

export class Table {
  /** @type {TableState | null} */
  state = null;
  /** @type {SheetRow[]} */
  sheet = [];
  /** @type {ChatLine[]} */
  chat = [];
  /** @type {Invitation | null} */
  invitation = null;
  /** @type {ShownHint | null} */
  hint = null;
  /** @type {import("./socket.js").Connection} */
  connection = "connecting";
  /** A card, a bid or a suit that the player has picked but not yet played. @type {string | null} */
  selected = null;
  /** Why the move just tried cannot be made. @type {string | null} */
  objection = null;
  /** How many commands this page has sent. */
  sent = 0;

  #objectionTimer = 0;
  /** @type {Map<string, Order>} */
  #waiting = new Map();
  /** @type {View[]} */
  #views = [];
  /** @type {Listener[]} */
  #listeners = [];
  #socket;

  /**
   * @param {string} base the server's sub-path, or ""
   * @param {string} code
   */
  constructor(base, code) {
    this.base = base;
    this.code = code;
    this.path = `${base}/t/${code}`;
    this.#socket = new Socket(
      `${this.path}/socket?build=${document.querySelector("#table")?.getAttribute("data-build")}`,
      (message) => this.#receive(message),
      (connection) => {
        if (connection === this.connection) return;
        this.connection = connection;
        this.onConnection();
      },
    );
  }

  /** Called when `connection` changes, which it may before there is any state to show. */
  onConnection = () => {};

  /**
   * Has `views` drawn, in this order, whenever anything changes.
   * @param {View[]} views
   */
  watch(...views) {
    this.#views.push(...views);
    this.redraw();
  }

  /** @param {Listener} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /**
   * The command of this type that still waits for the server's answer, if any.
   * @param {Order["type"]} type
   */
  waitingFor(type) {
    return [...this.#waiting.values()].find((order) => order.type === type);
  }

  /** @param {Order} order */
  send(order) {
    if (!this.state || (order.type !== "say" && this.waitingFor(order.type))) return;
    // crypto.randomUUID is missing over plain HTTP.
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.#waiting.set(id, order);
    this.sent += 1;
    this.#socket.send({ ...order, id, version: this.state.version });
    this.redraw();
  }

  /**
   * An illegal move is sent too, because the answer says what is wrong with it.
   * @param {string} move
   */
  play(move) {
    if (isYourTurn(this.state?.deal)) this.send({ type: "play", move });
  }

  /** @param {string | null} move */
  select(move) {
    this.selected = move;
    this.objection = null;
    this.redraw();
  }

  /** @param {string} reason */
  object(reason) {
    this.objection = reason;
    this.redraw();
    clearTimeout(this.#objectionTimer);
    this.#objectionTimer = setTimeout(() => this.select(this.selected), OBJECTION_MS);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const before = this.state;
    const answered = "id" in message ? this.#waiting.get(message.id ?? "") : undefined;
    switch (message.type) {
      case "state":
        if (position(message) !== position(before)) {
          this.selected = this.objection = this.hint = null;
        }
        this.state = message;
        break;
      case "sheet":
        this.sheet = [...this.sheet.filter((row) => row.number < (message.rows[0]?.number ?? 0)), ...message.rows];
        break;
      case "chat":
        this.chat = [...this.chat.filter((line) => line.id < (message.lines[0]?.id ?? 0)), ...message.lines];
        break;
      case "invitation":
        this.invitation = message;
        break;
      case "hint":
        if (message.move_count === before?.deal?.move_count) this.hint = message;
        break;
      case "confirmed":
      case "refused":
        this.#waiting.delete(message.id ?? "");
        break;
    }
    // A state follows the sheet and the chat at once, and a pong changes nothing.
    if (!["sheet", "chat", "pong"].includes(message.type)) this.redraw(before);
    for (const listener of this.#listeners) listener(message, answered);
  }

  redraw(before = this.state) {
    if (!this.state) return;
    const changes = changesBetween(before, this.state);
    for (const view of this.#views) view(this, this.state, changes);
  }
}

/**
 * What a selection or a hint depends on.
 * @param {TableState | null} state
 */
function position(state) {
  const deal = state?.deal;
  return `${deal?.number} ${deal?.move_count} ${deal?.legal.length}`;
}
