// Keeps a table's socket alive, and keeps each command until the server has answered it.

import { firstSocket, unheard, url } from "./first-socket.js";

/** @import { ServerMessage, TableCommand } from "../messages.js" */
/** @typedef {"connecting" | "online" | "offline" | "blocked" | "closed"} Connection */

const PING_EVERY_MS = 10_000;
const SILENCE_MS = 5000;
const SLOW_SILENCE_MS = 20_000;
const PROBE_EVERY_MS = 3000;
// The first may have met a server that had only just come back.
const PROBES_FOR_BLOCKED = 3;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, TableCommand>} */
  #unanswered = new Map();
  #retryMs = FIRST_RETRY_MS;
  #retryTimer = 0;
  #silenceTimer = 0;
  #closed = false;
  /** How often in a row the server has answered while no socket would open. */
  #probesAnswered = 0;

  /**
   * @param {string} probePath a small file of the same server
   * @param {(message: ServerMessage) => void} onMessage
   * @param {(connection: Connection) => void} onConnection
   */
  constructor(probePath, onMessage, onConnection) {
    this.onMessage = onMessage;
    this.onConnection = onConnection;
    this.#connect(firstSocket);
    // Once the page has set up its views, and before anything else arrives.
    queueMicrotask(() => {
      for (const event of unheard.splice(0)) this.#socket?.onmessage?.(event);
      if (this.#socket?.readyState === WebSocket.CLOSED) this.#drop();
    });
    setInterval(() => this.#socket && this.#check(), PING_EVERY_MS);
    setInterval(() => this.#probe(probePath), PROBE_EVERY_MS);
    // A phone that has slept is not told that its socket died.
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    addEventListener("online", () => this.#check());
    addEventListener("offline", () => this.#check());
  }

  /** @param {TableCommand} command */
  send(command) {
    this.#unanswered.set(command.id, command);
    this.#write(command);
  }

  #connect(socket = new WebSocket(url)) {
    clearTimeout(this.#retryTimer);
    this.#socket = socket;
    this.#socket.onopen = () => {
      this.#probesAnswered = 0;
      for (const command of this.#unanswered.values()) this.#write(command);
    };
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#drop();
    this.#expectAnswer();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#stopExpecting();
    if (message.type === "confirmed" || message.type === "refused") {
      this.#unanswered.delete(message.id ?? "");
    }
    this.onMessage(message);
    if (message.type === "state") {
      this.#retryMs = FIRST_RETRY_MS;
      this.onConnection("online");
    } else if (message.type === "closing") {
      this.#closed = true;
      this.#drop();
    }
  }

  /** @param {TableCommand | {type: "ping"}} message */
  #write(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#expectAnswer();
  }

  #check() {
    if (this.#socket) this.#write({ type: "ping" });
    else if (!this.#closed) this.#connect();
  }

  /**
   * Tells a server that is out of reach from a relay or a proxy that lets only pages through.
   * @param {string} path
   */
  async #probe(path) {
    const isDown = () => !this.#closed && this.#socket?.readyState !== WebSocket.OPEN;
    if (!isDown()) return;
    const signal = AbortSignal.timeout(PROBE_EVERY_MS);
    const answer = await fetch(path, { signal, cache: "no-store" }).catch(() => null);
    if (!isDown()) return;
    this.#probesAnswered = answer?.ok ? this.#probesAnswered + 1 : 0;
    if (!answer?.ok || this.#probesAnswered >= PROBES_FOR_BLOCKED) this.#reportDown();
  }

  #reportDown() {
    const down = this.#probesAnswered >= PROBES_FOR_BLOCKED ? "blocked" : "offline";
    this.onConnection(this.#closed ? "closed" : down);
  }

  #expectAnswer() {
    // Opening a socket, or a hint from bots that are still warming up, may rightly take a while.
    const slow =
      this.#socket?.readyState === WebSocket.CONNECTING ||
      [...this.#unanswered.values()].some(({ type }) => type === "hint");
    this.#silenceTimer ||= setTimeout(() => this.#drop(), slow ? SLOW_SILENCE_MS : SILENCE_MS);
  }

  #stopExpecting() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
  }

  #drop() {
    this.#stopExpecting();
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    this.#reportDown();
    if (this.#closed) return;
    // The spread keeps a restarted server from being met by everyone at once.
    this.#retryTimer = setTimeout(() => this.#connect(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS);
  }
}
