// One game as the page follows it: what is on show, and what the player can do about it.

/** @import { Analysis, Entry, Game, Move, Position, Session, Thought } from "../types.js" */
/** @import { Choice, Draft } from "../boards/types.js" */
import { request } from "../api.js";
import { pause, wantsMotion } from "../dom.js";
import { Connection } from "./connection.js";
import { gradeMoves } from "./grading.js";
import { choicesIn, isSameMove, Journal, positionAfter } from "./journal.js";

/**
 * What the board shows.
 * @typedef {object} Frame
 * @property {Position} position
 * @property {Entry} [last] the move that led to it
 * @property {Choice<unknown>[]} [choices] what the player may play in it
 * @property {Draft} [draft] set if it is the game as it stands
 * @property {boolean} [isNew] whether `last` was played just now
 * @property {boolean} [isByHand] whether the player entered it here
 * @property {number} [past] when looking back, the index of `last`, or -1 at the start
 */

/** @typedef {"moves" | "engine-move" | "undo" | "resign" | "settings" | "ruling"} Change */

export const [NOBODY, CHANCE] = ["none", "chance"];

export class Match {
  /** @type {Frame} */
  frame;
  /** @type {Analysis | null} */
  hints = null;
  /** @type {import("./grading.js").Grading | null} */
  review = null;
  /** @type {Thought} */
  thought = {};
  /** @type {Change | null} the one that is under way */
  busyWith = null;
  /** @type {{route: string, asking: AbortController} | null} */
  question = null;
  /** @type {number | undefined} what `frame.past` is, or will be once its position has come */
  sought;
  /** @type {Entry | undefined} the player's move, if the server failed to take it */
  unconfirmed;

  #life = new AbortController();
  #newest;
  #onChange;
  #connection;
  /** @type {Draft} */
  #draft = [];
  #idle = Promise.resolve();

  /**
   * @param {Game} game
   * @param {import("../boards/types.js").AnyBoard} board
   * @param {Session} session
   * @param {import("./saved.js").Saved} saved
   * @param {(match: Match) => void} onChange
   */
  constructor(game, board, session, saved, onChange) {
    this.game = game;
    this.board = board;
    this.session = this.#newest = session;
    this.journal = new Journal(game, saved, board.rulings);
    this.journal.update(session);
    this.frame = { position: session.position };
    this.#onChange = onChange;
    this.#connection = new Connection(
      {
        saved: () => this.journal.saved,
        session: (news) => this.#hear(news),
        progress: (thought) => this.#update({ thought }),
        link: () => this.#update({ frame: { ...this.frame, isNew: false } }),
      },
      this.#life.signal,
    );
    this.#settle();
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

  get scoreUnit() {
    return this.board.scoreUnit ?? this.game.score_unit;
  }

  get outage() {
    return this.#connection.outage;
  }

  /** The index of the last move that the player chose, or -1. The server plays forced passes. */
  get lastChosen() {
    return this.session.history.findLastIndex(
      ({ side, move, dice }) =>
        ![CHANCE, this.session.engine.plays].includes(side) && !(dice && move === "pass"),
    );
  }

  /** A change that is under way is left to finish, so that its move is not lost. */
  close() {
    this.#life.abort();
    this.#dropQuestion();
  }

  /** @param {Move} move */
  play(move) {
    const { position } = this.session;
    const detail = choicesIn(this.session).find((choice) => isSameMove(choice.move, move))?.detail;
    const side = position.to_move ?? "";
    const last = { side, move, dice: position.dice, move_detail: detail, before: position };
    // The session answers only once the engine has replied, and the move should show at once.
    const preview = () =>
      positionAfter(this.game.name, position, [last]).then(
        (after) => this.#dwellOn({ position: after, last, isByHand: true }),
        () => undefined,
      );
    return this.change("moves", { move }, preview).catch((error) => {
      if (this.session.position === position) this.#update({ unconfirmed: last });
      throw error;
    });
  }

  /** @param {Partial<Session["engine"]>} engine */
  async configure(engine) {
    while (this.busyWith) await this.#idle;
    await this.change("settings", { engine });
  }

  /** @param {(latest: Position) => object} ruling on the finished game */
  async rule(ruling) {
    while (this.busyWith) await this.#idle;
    if (this.isOver) await this.change("ruling", ruling(this.session.position));
  }

  async playOn() {
    while (this.busyWith) await this.#idle;
    if (this.isOver) await this.change("undo");
  }

  /**
   * @param {Change} change
   * @param {object} [fields]
   * @param {() => Promise<void>} [preview] shows the first move before the reply comes
   */
  async change(change, fields, preview) {
    if (this.busyWith) return;
    this.#dropQuestion();
    this.#update({ busyWith: change, sought: undefined, unconfirmed: undefined });
    const sending = this.#send(change, fields, preview?.());
    this.#idle = sending.catch(() => undefined);
    await sending;
  }

  /**
   * @param {Change} change
   * @param {object | undefined} fields
   * @param {Promise<void> | undefined} preview
   */
  async #send(change, fields, preview) {
    const { id, version } = this.session;
    const isPatch = change === "settings" || change === "ruling";
    let isNew = false;
    try {
      /** @type {Session} */
      const reply = await request(isPatch ? `sessions/${id}` : `sessions/${id}/${change}`, {
        method: isPatch ? "PATCH" : undefined,
        body: { ...fields, version },
        record: (session) => this.journal.recordOf(session),
      });
      this.#adopt(reply);
      await preview;
      const unseen = reply.played?.slice(preview ? 1 : 0) ?? [];
      for (const [at, { position }] of unseen.slice(0, -1).entries()) {
        await this.#dwellOn({ position, last: this.journal.entries.at(at - unseen.length) });
      }
      isNew = unseen.length > 0;
    } catch (error) {
      await preview;
      // The session may have changed, or been lost, while no events were arriving.
      this.#connection.check();
      throw error;
    } finally {
      this.busyWith = null;
      this.#settle(isNew);
    }
  }

  async hint() {
    this.showPresent();
    this.#update({ hints: await this.ask("analysis", { top: this.board.hintCount }) });
  }

  async grade() {
    const ask = (/** @type {object} */ body) => this.ask("review", body);
    this.#update({ review: await gradeMoves(ask, this.journal.entries, this.review) });
  }

  /**
   * A search that changes nothing, and is dropped when the game moves on.
   * @template T
   * @param {"analysis" | "review"} route
   * @param {object} body
   * @returns {Promise<T>}
   */
  async ask(route, body) {
    this.#dropQuestion();
    const asking = new AbortController();
    this.#update({ question: { route, asking } });
    try {
      return await request(`sessions/${this.session.id}/${route}`, { body, signal: asking.signal });
    } catch (error) {
      if (!asking.signal.aborted) this.#connection.check();
      throw error;
    } finally {
      if (this.question?.asking === asking) this.#update({ question: null });
    }
  }

  /** @param {number} index of the move after which to show the board, or -1 for the start */
  async lookBack(index) {
    if (this.busyWith) return;
    this.#update({ sought: index });
    const last = this.journal.entries[index];
    const [position] = await Promise.all([
      this.journal.positionAt(index + 1),
      last && this.journal.complete(index),
    ]);
    if (this.sought === index) this.#update({ frame: { position, last, past: index } });
  }

  showPresent(isNew = false) {
    const { entries } = this.journal;
    const [{ position }, last] = [this.session, entries.at(-1)];
    const choices = this.isPlayersTurn ? choicesIn(this.session) : [];
    const frame = { position, last, choices, isNew, draft: this.#draft };
    this.#update({ frame, sought: undefined });
    // What was played elsewhere lacks its details. If they cannot be had, it only goes unmarked.
    const isBare = last && (!last.move_detail || (this.isOver && !last.before));
    Promise.all([
      this.journal.name(this.board.moveNames),
      isBare && this.journal.complete(entries.length - 1).then(() => true),
    ]).then(
      (news) => news.includes(true) && this.#update({ frame: { ...this.frame, isNew: false } }),
      () => undefined,
    );
  }

  /** @param {Session} news */
  #hear(news) {
    const { id, version } = this.#newest;
    if (news.id !== id || news.version > version) this.#newest = news;
    if (this.busyWith) return;
    if (this.#newest !== this.session) return this.#settle();
    // Either a late event, or a store that has gone back in time.
    if (news.version < version) this.#connection.check();
    // Progress comes by another connection than the reply, so it may have come after it.
    this.#recallThought();
  }

  #settle(isNew = false) {
    if (this.#newest !== this.session) this.#adopt(this.#newest);
    this.showPresent(isNew);
    this.#recallThought();
  }

  #recallThought() {
    const thought = this.journal.entries.findLast(({ nodes }) => nodes !== undefined) ?? {};
    this.#update({ thought });
  }

  /** @param {Session} session */
  #adopt(session) {
    const story = (/** @type {Session} */ { history, position: { to_move, dice } }) =>
      JSON.stringify([history, to_move, dice]);
    if (story(session) !== story(this.session)) {
      this.#dropQuestion();
      this.hints = this.review = null;
      this.unconfirmed = undefined;
      this.#draft = [];
    }
    const newest = this.#newest;
    if (session.id === newest.id && session.version >= newest.version) this.#newest = session;
    this.session = session;
    this.journal.update(session);
  }

  #dropQuestion() {
    this.question?.asking.abort();
    this.question = null;
  }

  /**
   * Shows a move that another follows. Without motion, it still needs time to be read.
   * @param {Frame} frame
   */
  async #dwellOn(frame) {
    this.#update({ frame: { ...frame, isNew: true }, hints: null });
    if (frame.last && this.board.isSilent?.(frame.last)) return;
    const isPlain = frame.isByHand && frame.last && !this.board.tell?.(frame.last);
    if (wantsMotion() || !isPlain) await pause(this.board.pauseMs);
  }

  /** @param {Partial<Match>} changes */
  #update(changes) {
    Object.assign(this, changes);
    if (!this.#life.signal.aborted) this.#onChange(this);
  }
}
