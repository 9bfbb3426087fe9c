// What the page knows of its table, and the one way to ask for something there.
// It holds no rules: the server says what is legal, and why a card is not.

import { find } from "../dom.js";
import { _ } from "../words.js";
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
/**
 * A command that has been sent, with where the cards and the chat stood then.
 * @typedef {{command: TableCommand, position: string, lastLine: number}} Unanswered
 */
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
  /** @type {Map<string, Unanswered>} */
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
      find("link[rel=icon]", HTMLLinkElement).href,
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

  get unanswered() {
    return [...this.#waiting.values()];
  }

  /** A legal move that has been sent, and that the state does not show yet. */
  get unconfirmedMove() {
    const legal = this.state?.deal?.legal ?? [];
    return this.unanswered
      .filter((sent) => sent.position === position(this.state))
      .flatMap(({ command }) => (command.type === "play" ? [command.move] : []))
      .find((move) => legal.includes(move));
  }

  /**
   * The latest command of this type that still waits for the server's answer, if any.
   * @param {Order["type"]} type
   */
  waitingFor(type) {
    return this.unanswered.findLast(({ command }) => command.type === type)?.command;
  }

  /** @param {Order} order */
  isWaitingFor(order) {
    const latest = this.waitingFor(order.type);
    return Boolean(latest) && JSON.stringify(latest) === JSON.stringify({ ...latest, ...order });
  }

  /** @param {Order} order */
  send(order) {
    const mayRepeat = order.type === "say" || order.type === "play";
    if (!this.state || (!mayRepeat && this.isWaitingFor(order))) return;
    // crypto.randomUUID is missing over plain HTTP.
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const command = { ...order, id, version: this.state.version };
    this.sent += 1;
    this.resend({ command, position: position(this.state), lastLine: this.chat.at(-1)?.id ?? 0 });
  }

  /** @param {Unanswered} sent */
  resend(sent) {
    this.#waiting.set(sent.command.id, sent);
    this.#socket.send(sent.command);
    this.redraw();
  }

  /**
   * An illegal move is sent too, because the answer says what is wrong with it.
   * @param {string} move
   */
  play(move) {
    if (!isYourTurn(this.state?.deal) || this.#refusesChange(move)) return;
    if (this.state?.deal?.legal.includes(move)) this.objection = null;
    this.send({ type: "play", move });
  }

  /**
   * A move that has been sent may have arrived, so it cannot be exchanged for another.
   * @param {string} move
   */
  #refusesChange(move) {
    const sent = this.unconfirmedMove;
    if (sent && sent !== move) this.object(_("Your move is on its way, and cannot be changed"));
    return Boolean(sent);
  }

  /** @param {string | null} move */
  select(move) {
    if (move && this.#refusesChange(move)) return;
    this.selected = move;
    this.objection = null;
    this.redraw();
  }

  /** @param {string} reason */
  object(reason) {
    this.objection = reason;
    this.redraw();
    clearTimeout(this.#objectionTimer);
    this.#objectionTimer = setTimeout(() => {
      this.objection = null;
      this.redraw();
    }, OBJECTION_MS);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const before = this.state;
    const answered = "id" in message ? this.#waiting.get(message.id ?? "")?.command : undefined;
    switch (message.type) {
      case "state":
        if (position(message) !== position(before)) {
          this.selected = this.objection = this.hint = null;
        }
        this.state = message;
        break;
      case "sheet":
        this.#addRows(message.rows);
        break;
      case "chat":
        this.chat = [
          ...this.chat.filter(({ id }) => id < (message.lines[0]?.id ?? 0)),
          ...message.lines,
        ];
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

  /** @param {SheetRow[]} rows */
  async #addRows(rows) {
    const first = rows[0]?.number ?? 1;
    this.sheet = [...this.sheet.filter(({ number }) => number < first), ...rows];
    if (this.sheet.length === (rows.at(-1)?.number ?? 0)) return;
    // A long match's earlier rows are not sent unasked. If this fails, the next row asks again.
    /** @type {SheetRow[]} */
    const whole = await fetch(`${this.path}/sheet.json`)
      .then((answer) => answer.json())
      .catch(() => []);
    this.sheet = [...whole, ...this.sheet.filter(({ number }) => number > whole.length)];
    this.redraw();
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
