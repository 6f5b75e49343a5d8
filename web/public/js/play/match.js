// One game as the page follows it: what is on show, and what the player can do about it.

/** @import { Analysis, Entry, Game, Move, Position, Session, Thought } from "../types.js" */
/** @import { Choice, Draft } from "../boards/types.js" */
/** @import { Player } from "./seating.js" */
import { isTransient, request } from "../api.js";
import { pause, wantsMotion } from "../dom.js";
import { Clock } from "./clock.js";
import { Connection } from "./connection.js";
import { gradeMoves, matchToMoves } from "./grading.js";
import { choicesIn, isSameMove, Journal, positionAfter } from "./journal.js";
import { CHANCE, isEngine, NOBODY, seatsOf, settingsFor } from "./seating.js";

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

/** A longer run of moves in one reply is not shown move by move. */
const MAX_RUN = 40;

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
  isFlipped = false;
  clock = new Clock();

  #life = new AbortController();
  #newest;
  #onChange;
  #connection;
  /** @type {Draft} */
  #draft = [];
  #idle = Promise.resolve();
  /** @type {symbol | undefined} the showing of others' moves that is under way */
  #replay;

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
    this.clock.set(session);
    const { review } = this.journal.saved;
    if (review) this.review = matchToMoves(review, this.journal.entries);
    this.frame = { position: session.position };
    this.#onChange = onChange;
    this.#connection = new Connection(
      {
        saved: () => this.journal.saved,
        session: (news, isRewound) => this.#hear(news, isRewound),
        progress: (thought) => this.#update({ thought }),
        link: () => this.#update({ frame: { ...this.frame, isNew: false } }),
      },
      this.#life.signal,
    );
    this.#settle();
  }

  get seats() {
    // The rules may add sides to the catalogue's.
    const { history, position } = this.session;
    const sides = new Set([...this.game.sides, ...history.map(({ side }) => side)]);
    sides.add(position.to_move ?? CHANCE).delete(CHANCE);
    return seatsOf(this.journal.saved, { sides: [...sides] });
  }

  get sides() {
    return this.seats.map(({ side }) => side);
  }

  /** Set if others play from elsewhere. The page then has the rights of one seat, or none. */
  get table() {
    return this.journal.saved.table;
  }

  /**
   * Who moves for a side now.
   * @param {string | null} side
   */
  playerOf(side) {
    const { retired, engine } = this.journal.saved.record;
    if (side && retired?.includes(side)) return engine.level;
    return this.seats.find((seat) => seat.side === side)?.player;
  }

  /** The sides that are played from this page. */
  get ownSides() {
    return this.sides.filter((side) => this.playerOf(side) === "you");
  }

  /** The side at the bottom of the board: the player's first, or the one opposite if flipped. */
  get home() {
    const { sides } = this;
    const own = Math.max(
      0,
      this.seats.findIndex(({ player }) => player === "you"),
    );
    return sides[(own + (this.isFlipped ? sides.length >> 1 : 0)) % sides.length];
  }

  get isOver() {
    return this.session.position.to_move === null;
  }

  get isReplaying() {
    return this.#replay !== undefined;
  }

  get isPlayersTurn() {
    return this.playerOf(this.session.position.to_move) === "you";
  }

  /** With seats or hidden information, engines move by themselves. */
  get mustAskEngine() {
    const { seats, position } = this.session;
    return !seats && !this.journal.saved.isHidden && isEngine(this.playerOf(position.to_move));
  }

  /** Whether the server gives this page the game's record, and its review. */
  get canStudy() {
    const { table } = this;
    return this.journal.canReplay && (!table || (table.side !== null && this.isOver));
  }

  get scoreUnit() {
    return this.board.scoreUnit ?? this.game.score_unit;
  }

  get outage() {
    return this.#connection.outage;
  }

  /** The index of the last move that the player chose, or -1. The server plays forced passes. */
  get lastChosen() {
    const { ownSides } = this;
    return this.session.history.findLastIndex(
      ({ side, move, dice }) =>
        side !== CHANCE && ownSides.includes(side) && !(dice && move === "pass"),
    );
  }

  flip() {
    this.#update({ isFlipped: !this.isFlipped, frame: { ...this.frame, isNew: false } });
  }

  /** A change that is under way is left to finish, so that its move is not lost. */
  close() {
    this.#life.abort();
    this.#dropQuestion();
  }

  /** @param {Move} move */
  async play(move) {
    if (this.busyWith) return;
    const { position, version } = this.session;
    const detail = choicesIn(this.session).find((choice) => isSameMove(choice.move, move))?.detail;
    const side = position.to_move ?? "";
    const last = { side, move, dice: position.dice, move_detail: detail, before: position };
    // The session answers only once the engine has replied, and the move should show at once.
    const preview = () =>
      positionAfter(this.game.name, position, [last]).then(
        (after) => {
          if (this.#newest.version === version) this.clock.press(after.to_move);
          return this.#dwellOn({ position: after, last, isByHand: true });
        },
        () => undefined,
      );
    this.journal.note({ sent: { move } });
    await this.change("moves", { move }, this.journal.canReplay ? preview : undefined).catch(
      (error) => {
        this.clock.release();
        // A page that is being left hears the same as from a server that is down.
        if (!isTransient(error) || error.status > 0) this.journal.note({ sent: undefined });
        if (this.session.position === position) this.#update({ unconfirmed: last });
        throw error;
      },
    );
  }

  /** Plays a move again that a reload cut off. Another tab may still get there first. */
  async resend() {
    const { sent } = this.journal.saved;
    if (!sent || !this.isPlayersTurn) return;
    await this.play(sent.move).catch((error) => {
      if (error.status !== 409) throw error;
    });
  }

  /**
   * Without seats, the engine has one side at most, so giving it a side takes the other from it.
   * @param {string} side
   * @param {Player} player
   */
  async reseat(side, player) {
    while (this.busyWith) await this.#idle;
    const engine = isEngine(player) ? { plays: side, level: player } : { plays: NOBODY };
    const seats = settingsFor([{ side, player }]);
    await this.change("settings", this.session.seats ? { seats } : { engine });
    await this.finishEnginesTurn();
  }

  /** A turn may have several moves, as in Kalah. */
  async finishEnginesTurn() {
    while (this.mustAskEngine && !this.busyWith && !this.#life.signal.aborted) {
      await this.change("engine-move");
    }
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
   * @param {Record<string, any>} [fields]
   * @param {() => Promise<void>} [preview] shows the first move before the reply comes
   */
  async change(change, fields, preview) {
    if (this.busyWith) return;
    this.#dropQuestion();
    this.#replay = undefined;
    this.#update({ busyWith: change, sought: undefined, unconfirmed: undefined });
    const sending = this.#send(change, fields, preview?.());
    this.#idle = sending.catch(() => undefined);
    await sending;
  }

  /**
   * @param {Change} change
   * @param {Record<string, any> | undefined} fields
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
        // These hold in any position, and others may be moving.
        body: { ...fields, version: change === "resign" || fields?.seats ? undefined : version },
        record: this.journal.canReplay ? (session) => this.journal.recordOf(session) : undefined,
        quiet: !!this.table,
      });
      if (fields?.seats) {
        const { record } = this.journal.saved;
        this.journal.note({ record: { ...record, seats: { ...record.seats, ...fields.seats } } });
      }
      this.#adopt(reply);
      await preview;
      const unseen = reply.played?.slice(preview ? 1 : 0) ?? [];
      const run = unseen.length > MAX_RUN ? [] : unseen.slice(0, -1);
      for (const [at, { position }] of run.entries()) {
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
    const review = await gradeMoves(ask, this.review);
    this.journal.note({ review });
    this.#update({ review: matchToMoves(review, this.journal.entries) });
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
      return await request(`sessions/${this.session.id}/${route}`, {
        body,
        signal: asking.signal,
        quiet: !!this.table,
      });
    } catch (error) {
      if (!asking.signal.aborted) this.#connection.check();
      throw error;
    } finally {
      if (this.question?.asking === asking) this.#update({ question: null });
    }
  }

  /** @param {number} index of the move after which to show the board, or -1 for the start */
  async lookBack(index) {
    if (this.busyWith || !this.journal.canReplay) return;
    this.#replay = undefined;
    this.#update({ sought: index });
    const frame = await this.#frameAfter(index);
    if (this.sought !== index) return;
    this.#update({ frame });
    this.#fillIn();
  }

  /**
   * @param {number} index
   * @returns {Promise<Frame>}
   */
  async #frameAfter(index) {
    const last = this.journal.entries[index];
    const [position] = await Promise.all([
      this.journal.positionAt(index + 1),
      last && this.journal.complete(index),
    ]);
    return { position, last, past: index };
  }

  showPresent(isNew = false) {
    const { journal, session, isOver } = this;
    const [{ position }, last] = [session, journal.entries.at(-1)];
    const choices = this.isPlayersTurn ? choicesIn(session) : [];
    const frame = { position, last, choices, isNew, draft: this.#draft };
    this.#replay = undefined;
    this.#update({ frame, sought: undefined });
    const needsBefore = isOver || this.board.needsBefore;
    this.#fillIn(last && (!last.move_detail || (needsBefore && !last.before)));
  }

  /**
   * What was played elsewhere lacks its details. If they cannot be had, it only goes unmarked.
   * @param {boolean} [isLastBare]
   */
  async #fillIn(isLastBare) {
    const { journal, board } = this;
    /** @param {Promise<boolean>} fetching gives whether there is anything new */
    const show = async (fetching) => {
      const hasNews = await fetching.catch(() => false);
      if (hasNews) this.#update({ frame: { ...this.frame, isNew: false } });
      return hasNews && !this.#life.signal.aborted;
    };
    if (!journal.canReplay && this.isOver && this.table?.side !== null && !this.game.isKeyless) {
      await show(journal.disclose(this.session).then(() => true));
    }
    if (!journal.canReplay) return;
    // The last move is marked at once, as naming the others may take many requests.
    if (isLastBare) await show(journal.complete(journal.entries.length - 1).then(() => true));
    while (await show(journal.name(board)));
  }

  /**
   * Shows others' moves one by one, however fast they come. Stepping through the game ends it.
   * @param {number} from the index of the first
   */
  async #replayFrom(from) {
    const replay = (this.#replay = Symbol());
    const isOn = () => this.#replay === replay && !this.#life.signal.aborted;
    for (let at = from; at < this.journal.entries.length; at += 1) {
      const frame = await this.#frameAfter(at).catch(() => undefined);
      if (!isOn()) return;
      if (!frame) break;
      if (at === this.journal.entries.length - 1) return this.showPresent(true);
      this.#update({ frame: { ...frame, isNew: true } });
      await pause(this.board.pauseMs);
      if (!isOn()) return;
    }
    this.showPresent();
  }

  /**
   * @param {Session} news
   * @param {boolean} [isRewound] whether the server has gone back to it for good
   */
  #hear(news, isRewound) {
    const { id, version } = this.#newest;
    if (news.id !== id || news.version > version || isRewound) this.#newest = news;
    if (news.version === this.#newest.version && (!this.busyWith || news === this.#newest)) {
      this.clock.set(news);
    }
    if (this.busyWith) return;
    if (this.#newest !== this.session) return this.#settle();
    // Either a late event, or a store that has gone back in time.
    if (news.version < version) this.#connection.check();
    // Progress comes by another connection than the reply, so it may have come after it.
    this.#recallThought();
  }

  #settle(isNew = false) {
    const seen = this.journal.entries.length;
    if (this.#newest !== this.session) this.#adopt(this.#newest);
    const { entries, canReplay } = this.journal;
    const hasNews = canReplay && entries.length > seen;
    const isWatching = this.ownSides.length === 0;
    if (isWatching && (this.isReplaying || this.sought !== undefined)) {
      // The board stays where the viewer has it, and only the list of moves grows.
      if (!this.isReplaying) {
        this.#update({ frame: { ...this.frame, isNew: false } });
        this.#fillIn();
      }
    } else if (hasNews && (isWatching || this.table)) {
      // A player's clock may be running, so only a viewer is shown every move.
      this.#replayFrom(isWatching ? seen : entries.length - 1);
    } else this.showPresent(isNew || (!canReplay && entries.length > seen));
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
    if (session.id === newest.id && session.version >= newest.version) {
      if (session.version > newest.version) this.clock.set(session);
      this.#newest = session;
    }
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
    // On a clock, the wait would be charged to the player.
    if (this.session.clock || (frame.last && this.board.isSilent?.(frame.last))) return;
    const isPlain = frame.isByHand && frame.last && !this.board.tell?.(frame.last);
    if (wantsMotion() || !isPlain) await pause(this.board.pauseMs);
  }

  /** @param {Partial<Match>} changes */
  #update(changes) {
    Object.assign(this, changes);
    if (!this.#life.signal.aborted) this.#onChange(this);
  }
}
