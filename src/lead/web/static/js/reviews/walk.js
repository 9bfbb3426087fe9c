// A place in a finished deal. It holds no rules: the server has said who took each trick.

import { shortName } from "../names.js";
import { isolate } from "../table/phrases.js";

/** @import { Mistake, OpenCardsLine, Replay } from "../messages.js" */

export class Walk {
  /** How many moves have been made. One more than all of them stands for the result. */
  position = 0;
  /** By the position just after each. @type {Map<number, Mistake>} */
  marks = new Map();
  /** How many of each seat's decisions have been judged. @type {Map<number, number>} */
  judged = new Map();
  isJudged = false;
  /** @type {OpenCardsLine | null} */
  openCards = null;

  /**
   * @param {Replay} replay
   * @param {() => void} onMove
   */
  constructor(replay, onMove) {
    this.replay = replay;
    this.end = replay.steps.length + 1;
    this.onMove = onMove;
  }

  /** @param {number} position */
  go(position) {
    this.position = Math.max(0, Math.min(this.end, position));
    this.onMove();
  }

  /** The move just made. */
  get step() {
    return this.replay.steps[this.position - 1];
  }

  get made() {
    return this.replay.steps.slice(0, this.position);
  }

  get mark() {
    return this.marks.get(this.position);
  }

  get isOver() {
    return this.position === this.end;
  }

  /** Whether the move just made was a choice, and has been judged. */
  get hasVerdict() {
    const { step } = this;
    if (!step || step.forced) return false;
    const choices = this.made.filter(({ seat, forced }) => seat === step.seat && !forced);
    return choices.length <= (this.judged.get(step.seat) ?? 0);
  }

  /** The moves that a second try keeps: all before the one that is shown. */
  get given() {
    return this.step ? this.position - 1 : 0;
  }

  get markedPositions() {
    return [...this.marks.keys()].sort((a, b) => a - b);
  }

  /** Round to the first after the last. */
  goToNextMark() {
    const marked = this.markedPositions;
    this.go(marked.find((position) => position > this.position) ?? marked[0] ?? this.position);
  }

  /**
   * To the end of the auction, of the call or of a trick.
   * @param {1 | -1} direction
   */
  leap(direction) {
    const { steps } = this.replay;
    let position = this.position + direction;
    for (; ; position += direction) {
      const [step, next] = [steps[position - 1], steps[position]];
      if (!step || step.trick !== next?.trick || next.phase === "trumps") break;
    }
    this.go(position);
  }

  /** @param {number} seat */
  name(seat) {
    return this.replay.names[seat] ?? "";
  }

  /**
   * A name for a sentence; null for the reader.
   * @param {number} seat
   */
  who(seat) {
    return seat === this.replay.you ? null : isolate(shortName(this.name(seat)));
  }
}
