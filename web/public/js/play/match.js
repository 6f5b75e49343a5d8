// One session as the page follows it: what is on show, and what the player can do about it.

/** @import { Analysis, Entry, Game, GradedMove, Move, Position, Session, Thought } from "../types.js" */
/** @import { Choice } from "../boards/types.js" */
import { follow, request } from "../api.js";
import { wantsMotion } from "../dom.js";
import { choicesIn, Journal, positionAfter } from "./journal.js";

/**
 * What the board shows.
 * @typedef {object} Frame
 * @property {Position} position
 * @property {Entry} [last] the move that led to it
 * @property {Choice<unknown>[]} [choices] what the player may play in it
 * @property {boolean} [isNew] whether `last` was played just now
 * @property {boolean} [isByHand] whether the player entered it here
 * @property {{index: number, alternatives: Choice<unknown>[]}} [past] set when looking back
 */

export class Match {
  /** @type {Frame} */
  frame;
  /** @type {Analysis | null} */
  hints = null;
  /** @type {GradedMove[] | null} */
  grades = null;
  /** @type {Thought} */
  thought = {};
  /** Whether a change to the session is under way. */
  isBusy = false;
  /** @type {{route: string, asking: AbortController} | null} */
  question = null;

  #life = new AbortController();
  #newest;
  #onChange;
  /** Only the latest wish to look back is granted. */
  #looks = 0;

  /**
   * @param {Game} game
   * @param {import("../boards/types.js").AnyBoard} board
   * @param {Session} session
   * @param {(match: Match) => void} onChange
   */
  constructor(game, board, session, onChange) {
    this.game = game;
    this.board = board;
    this.session = this.#newest = session;
    this.journal = new Journal(session);
    this.frame = { position: session.position };
    this.#onChange = onChange;
  }

  /** The side at the bottom of the board: the player's, or the first if the player has both. */
  get home() {
    return this.game.sides[this.session.engine.plays === this.game.sides[0] ? 1 : 0];
  }

  get isOver() {
    return this.session.position.to_move === null;
  }

  get isPlayersTurn() {
    return !this.isOver && this.session.position.to_move !== this.session.engine.plays;
  }

  get hasPlayerMoved() {
    return this.session.history.some(({ side }) => side !== this.session.engine.plays);
  }

  open() {
    this.#adopt(this.session);
    this.#settle();
    const session = (/** @type {Session} */ news) => {
      if (news.version > this.#newest.version) this.#newest = news;
      if (this.isBusy) return;
      if (this.#newest.version > this.session.version) return this.#settle();
      // Progress comes by another connection than the reply, so it may have come after it.
      this.#recallThought();
      this.#changed();
    };
    const progress = (/** @type {Thought} */ thought) => {
      this.thought = thought;
      this.#changed();
    };
    follow(this.session.id, { session, progress }, this.#life.signal);
  }

  /** A change that is under way is left to finish, so that its move is not lost. */
  close() {
    this.#life.abort();
    this.#dropQuestion();
  }

  /** @param {Move} move */
  play(move) {
    const { position } = this.session;
    const detail = this.frame.choices?.find((choice) => choice.move === move)?.detail;
    const last = { side: position.to_move ?? "", move, dice: position.dice, move_detail: detail };
    // The session answers only once the engine has replied, and the move should show at once.
    const preview = () =>
      positionAfter(this.game.name, position, [last]).then(
        (after) => this.#animate({ position: after, last, isByHand: true }),
        () => undefined,
      );
    return this.change("moves", { move }, preview);
  }

  /**
   * @param {"moves" | "engine-move" | "undo" | "resign"} route
   * @param {object} [fields]
   * @param {() => Promise<void>} [preview] shows the first move before the reply comes
   */
  async change(route, fields, preview) {
    if (this.isBusy) return;
    this.isBusy = true;
    this.#looks += 1;
    this.#dropQuestion();
    this.#changed();
    const body = { ...fields, version: this.session.version };
    const previewed = preview?.();
    let isNew = false;
    try {
      /** @type {Session} */
      const reply = await request(`sessions/${this.session.id}/${route}`, { body });
      await previewed;
      this.#adopt(reply);
      const unseen = reply.played?.slice(preview ? 1 : 0) ?? [];
      for (const played of unseen.slice(0, -1)) {
        await this.#animate({ position: played.position, last: played });
      }
      isNew = unseen.length > 0;
    } catch (error) {
      await previewed;
      // The session may have changed elsewhere while no events were arriving.
      const reread = request(`sessions/${this.session.id}`, { quiet: true });
      this.#newest = await reread.catch(() => this.#newest);
      throw error;
    } finally {
      this.isBusy = false;
      this.#settle(isNew);
    }
  }

  async hint() {
    this.showPresent();
    this.hints = await this.#ask("analysis", { top: this.board.hintCount });
    this.#changed();
  }

  async review() {
    /** @type {{moves: GradedMove[]}} */
    const { moves } = await this.#ask("review", {});
    this.grades = moves;
    this.#changed();
  }

  /** @param {number} index of the move after which to show the board */
  async lookBack(index) {
    const look = ++this.#looks;
    const alternatives = await this.journal.alternatives(index);
    const position = await this.journal.positionAt(index + 1);
    if (look !== this.#looks || this.isBusy) return;
    this.#show({ position, last: this.journal.entries[index], past: { index, alternatives } });
  }

  showPresent(isNew = false) {
    this.#looks += 1;
    const { entries } = this.journal;
    const choices = this.isPlayersTurn ? choicesIn(this.session) : [];
    const frame = { position: this.session.position, last: entries.at(-1), choices, isNew };
    this.#show(frame);
    if (!frame.last || frame.last.move_detail) return;
    // Played elsewhere. If its detail cannot be had, the move only goes unmarked.
    this.journal.alternatives(entries.length - 1).then(
      () => this.frame === frame && this.#show({ ...frame }),
      () => undefined,
    );
  }

  #settle(isNew = false) {
    if (this.#newest.version > this.session.version) this.#adopt(this.#newest);
    this.#recallThought();
    this.showPresent(isNew);
  }

  #recallThought() {
    this.thought = this.journal.entries.findLast(({ nodes }) => nodes !== undefined) ?? {};
  }

  /** @param {Session} session */
  #adopt(session) {
    if (this.#life.signal.aborted) return;
    this.session = session;
    this.journal.update(session);
    this.#dropQuestion();
    this.hints = this.grades = null;
  }

  /**
   * A search that changes nothing, and is dropped when the game moves on.
   * @template T
   * @param {"analysis" | "review"} route
   * @param {object} body
   * @returns {Promise<T>}
   */
  async #ask(route, body) {
    this.#dropQuestion();
    const asking = new AbortController();
    this.question = { route, asking };
    this.#changed();
    try {
      return await request(`sessions/${this.session.id}/${route}`, { body, signal: asking.signal });
    } finally {
      if (this.question?.asking === asking) this.question = null;
      this.#changed();
    }
  }

  #dropQuestion() {
    this.question?.asking.abort();
    this.question = null;
  }

  /** @param {Frame} frame */
  async #animate(frame) {
    this.hints = null;
    this.#show({ ...frame, isNew: true });
    if (wantsMotion()) await new Promise((resolve) => setTimeout(resolve, this.board.pauseMs));
  }

  /** @param {Frame} frame */
  #show(frame) {
    this.frame = frame;
    this.#changed();
  }

  #changed() {
    if (!this.#life.signal.aborted) this.#onChange(this);
  }
}
