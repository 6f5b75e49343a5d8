// The time that each side has left, between the server's replies.

/** @import { Session } from "../types.js" */

export class Clock {
  /** @type {Session["clock"]} */
  #told;
  #toldAt = 0;
  /** @type {{at: number, next: string | null} | undefined} a move that is on its way */
  #press;

  /** @param {Session} session just as it arrives */
  set({ clock }) {
    [this.#told, this.#toldAt, this.#press] = [clock, performance.now(), undefined];
  }

  /** @param {string | null} next whose clock runs until the server says otherwise */
  press(next) {
    this.#press = { at: performance.now(), next };
  }

  release() {
    this.#press = undefined;
  }

  get running() {
    return this.#press ? this.#press.next : this.#told?.running;
  }

  /** @param {string} side */
  millisecondsOf(side) {
    if (!this.#told) return undefined;
    const now = performance.now();
    const pressedAt = this.#press?.at ?? now;
    const before = side === this.#told.running ? pressedAt - this.#toldAt : 0;
    const since = side === this.#press?.next ? now - pressedAt : 0;
    return Math.max(0, this.#told.remaining_ms[side] - before - since);
  }
}
