// Keeps a game in touch with the server: follows its events, and gets it back after an outage.

/** @import { Session, Thought } from "../types.js" */
/** @import { Saved } from "./saved.js" */
import { address, isTransient } from "../api.js";
import { pause } from "../dom.js";
import { complain, notify } from "../problems.js";
import { findSaved, findTwin, reopen } from "./saved.js";

const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [500, 4000];

/**
 * @typedef {object} Follower
 * @property {() => Saved} saved the game as this tab has it
 * @property {(session: Session, isRewound?: boolean) => void} session
 * @property {(thought: Thought) => void} progress
 * @property {() => void} link called when `outage` has changed
 */

export class Connection {
  /** @type {unknown} why the session cannot be read, while it cannot */
  outage;
  #follower;
  #signal;
  #id;
  #isChecking = false;
  #waitMs = FIRST_WAIT_MS;
  /** @type {EventSource | undefined} */
  #events;

  /**
   * @param {Follower} follower
   * @param {AbortSignal} signal ends it
   */
  constructor(follower, signal) {
    this.#follower = follower;
    this.#signal = signal;
    this.#id = follower.saved().id;
    document.addEventListener("visibilitychange", () => this.#listen(), { signal });
    signal.addEventListener("abort", () => this.#events?.close());
    const joinTwin = () => findTwin(follower.saved()) && this.check();
    addEventListener("storage", joinTwin, { signal });
    this.#listen();
    joinTwin();
  }

  /** Only while the tab is visible: a browser has just six connections to a server. */
  #listen() {
    this.#events?.close();
    if (document.hidden || this.#signal.aborted) return;
    const events = (this.#events = new EventSource(address(`sessions/${this.#id}/events`)));
    events.addEventListener("progress", ({ data }) => this.#follower.progress(JSON.parse(data)));
    events.addEventListener("session", ({ data }) => {
      this.#waitMs = FIRST_WAIT_MS;
      this.#follower.session(JSON.parse(data));
    });
    events.addEventListener("error", () => {
      events.close();
      // The pause also lets a page that is being left go quietly.
      this.#backOff().then(() => this.check());
    });
  }

  /** Reads the session, waiting for the server and resuming from the record if need be. */
  async check() {
    if (this.#isChecking) return;
    this.#isChecking = true;
    while (!this.#signal.aborted) {
      try {
        await this.#read();
        break;
      } catch (error) {
        if (this.#signal.aborted) break;
        this.#setOutage(error);
        if (!isTransient(error)) {
          complain(error, () => this.check());
          break;
        }
        await this.#backOff();
      }
    }
    this.#isChecking = false;
  }

  async #backOff() {
    await pause(this.#waitMs);
    this.#waitMs = Math.min(2 * this.#waitMs, LONGEST_WAIT_MS);
  }

  /** @returns {Promise<void>} */
  async #read() {
    // Another tab may have played on, or resumed the game already.
    const [own, shared] = [this.#follower.saved(), findSaved(this.#id)];
    const isAhead = shared && (shared.id !== own.id || shared.version > own.version);
    const saved = findTwin(own) ?? (isAhead ? shared : own);
    const session = await reopen(saved, { quiet: true, signal: this.#signal });
    if (this.outage && session.id === saved.id) notify("The server is back, with your game.");
    const isFollowed = session.id === this.#id && this.#events?.readyState !== EventSource.CLOSED;
    if (this.outage) this.#waitMs = FIRST_WAIT_MS;
    this.#id = session.id;
    this.#follower.session(session, session.id === own.id && session.version < own.version);
    this.#setOutage(undefined);
    if (!isFollowed) this.#listen();
    const now = this.#follower.saved();
    if (now.id !== own.id && findTwin(now)) await this.#read();
  }

  /** @param {unknown} outage */
  #setOutage(outage) {
    if (String(outage) === String(this.outage)) return;
    this.outage = outage;
    this.#follower.link();
  }
}
