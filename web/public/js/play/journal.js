// A game's past. A session's history holds bare moves, so their details are kept here as they are
// played, and earlier positions are asked of the server. Each change is saved.

/** @import { Entry, Game, GameRecord, LegalMoves, Move, Position, Session } from "../types.js" */
/** @import { Saved } from "./saved.js" */
import { request } from "../api.js";
import { save } from "./saved.js";
import { setupOf } from "./position.js";
import { CHANCE, seatsInRecord } from "./seating.js";

/** Naming a script's move takes a request, so earlier ones are named only as they are looked at. */
const MAX_NAMED = 64;
/** So many are named before they are shown. */
const NAMED_AT_ONCE = 12;

/** @type {(a: Move, b: Move) => boolean} */
export const isSameMove = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * The position that `entries` lead to.
 * @param {string} game
 * @param {Position | GameRecord} start
 * @param {Entry[]} entries
 * @param {number[]} [dice] the roll that follows them
 * @returns {Promise<Position & LegalMoves>}
 */
export function positionAfter(game, start, entries, dice) {
  const moves = entries.map(({ move, dice }) => (dice ? `${dice.join("")}: ${move}` : move));
  const body = { ...setupOf(start), moves, dice };
  return request(`games/${game}/position`, { body, quiet: true });
}

/**
 * @param {LegalMoves} position
 * @returns {import("../boards/types.js").Choice<unknown>[]}
 */
export const choicesIn = ({ legal_moves, legal_move_details }) =>
  (legal_moves ?? []).map((move, index) => ({ move, detail: legal_move_details?.[index] }));

export class Journal {
  /** @type {Entry[]} */
  entries;
  /** Whether the browser took the last save. */
  isKept = true;
  #game;
  #rulings;
  /** @type {Position | undefined} */
  #latest;
  /** @type {Map<number, Position & LegalMoves>} by the number of moves played */
  #positions = new Map();

  /**
   * @param {Game} game
   * @param {Saved} saved
   * @param {string[]} [rulings] the fields of a record that belong to its end, and not its start
   */
  constructor(game, saved, rulings = []) {
    this.#game = game;
    this.#rulings = rulings;
    this.saved = saved;
    this.entries = saved.record.history.map((entry, at) => ({ ...entry, ...saved.notes[at] }));
  }

  /**
   * Made here, since the server may be gone before it can be asked. The rules are the session's,
   * which spell out what the server made of an earlier release's record.
   * @param {Session} session
   * @returns {GameRecord}
   */
  recordOf(session) {
    const { engine, position } = session;
    const { record } = this.saved;
    const { rules, dice, status, to_move } = position;
    const sides = session.seats?.map(({ side }) => side) ?? this.#game.sides;
    const hasResigned = status.reason === "resignation" && sides.length === 2;
    const resigned = hasResigned ? sides.find((side) => side !== status.winner) : undefined;
    const end = { ...this.#rulingsIn(position), resigned, status: to_move ? undefined : status };
    const clock = record.clock && { ...record.clock, remaining_ms: session.clock?.remaining_ms };
    // A session conceals moves even once the game is over, and its record does not.
    const { history } = this.saved.isHidden && this.canReplay ? record : session;
    const seats = seatsInRecord(session, record.seats);
    return { ...record, rules, history, engine, dice, clock, ...seats, ...end };
  }

  /** Earlier positions can be had only from a known start, and with any key that the server wants. */
  get canReplay() {
    return this.saved.record.board !== undefined && !this.#game.isKeyless;
  }

  /** The record, less the rulings on its end. */
  get start() {
    return { ...this.saved.record, ...this.#rulingsIn({}) };
  }

  /** @param {Partial<Saved>} changes */
  note(changes) {
    this.saved = { ...this.saved, ...changes };
    this.isKept = save(this.saved);
  }

  /**
   * Those that it lacks are undefined, so that they blank any that they are spread over.
   * @param {Record<string, any>} source
   */
  #rulingsIn(source) {
    return Object.fromEntries(this.#rulings.map((field) => [field, source[field]]));
  }

  /** @param {Session} session */
  update(session) {
    const { id, version, position, played = [] } = session;
    const record = this.recordOf(session);
    const { history } = record;
    const firstPlayed = history.length - played.length;
    const isKnown = (/** @type {Entry} */ entry, /** @type {number} */ at) =>
      at < this.entries.length &&
      isSameMove([entry.move, entry.dice], [this.entries[at].move, this.entries[at].dice]);
    const firstChanged = history.findIndex((entry, at) => !isKnown(entry, at));
    const isSame = firstChanged < 0 && history.length === this.entries.length;
    const earlier = [firstPlayed === this.entries.length ? this.#latest : undefined];
    earlier.push(...played.map((entry) => entry.position));
    const hasGrown = history.length > this.entries.length;
    this.entries = history.map((entry, at) => {
      if (at < firstPlayed)
        return firstChanged < 0 || at < firstChanged ? this.entries[at] : { ...entry };
      const { move_detail, depth } = played[at - firstPlayed];
      const before = earlier[at - firstPlayed];
      return { ...entry, move_detail, depth, before };
    });
    // The server cannot be asked for an earlier position, so the one last seen stands in.
    if (hasGrown && !this.canReplay) this.entries[history.length - 1].before ??= this.#latest;
    this.#latest = position;
    this.#positions = new Map();

    const { id: formerId, formerIds, review, sent, table } = this.saved;
    const isResumed = id !== formerId;
    this.note({
      id,
      formerIds: isResumed ? [...formerIds, formerId].filter((it) => it !== id) : formerIds,
      version,
      savedAt: Date.now(),
      record,
      notes: this.entries.map(({ move_detail, depth }) => ({ move_detail, depth })),
      review: isSame ? review : undefined,
      sent: isSame && (isResumed || version === this.saved.version) ? sent : undefined,
      table: isResumed ? undefined : table,
    });
  }

  /**
   * Takes in what was hidden, once the game is over.
   * @param {Session} session
   */
  async disclose(session) {
    const record = await request(`sessions/${session.id}/record`, { quiet: true });
    this.note({ record });
    this.update({ ...session, played: [] });
    this.entries.forEach((entry, at) => {
      const told = session.history[at];
      if (isSameMove(entry.move, told?.move)) entry.name = told.name;
    });
  }

  /** @param {number} count how many moves into the game */
  async positionAt(count) {
    const [{ record }, known] = [this.saved, this.#positions];
    const { dice } = this.entries[count] ?? record;
    const start = count < this.entries.length ? this.start : record;
    const position =
      known.get(count) ??
      (await positionAfter(record.game, start, this.entries.slice(0, count), dice));
    known.set(count, position);
    return position;
  }

  /**
   * Gives an entry its detail, and the position before it.
   * @param {number} index
   */
  async complete(index) {
    const entry = this.entries[index];
    const before = (entry.before = await this.positionAt(index));
    entry.move_detail ??= choicesIn(before).find(({ move }) =>
      isSameMove(move, entry.move),
    )?.detail;
  }

  /**
   * Names some of the moves that were not played here, the latest first.
   * @param {import("../boards/types.js").AnyBoard} board
   * @returns whether any needed it
   */
  async name({ moveNames: source, needsBefore }) {
    const { entries } = this;
    const bare = [...entries.keys()].filter((at) => !entries[at].move_detail && !entries[at].name);
    if (!(source || needsBefore) || bare.length === 0) return false;
    // A seat gets no record while the game goes on.
    if (!source || this.saved.table) {
      const isRecent = (/** @type {number} */ at) => at >= entries.length - MAX_NAMED;
      const asked = bare
        .filter(
          (at) => !entries[at].before && entries[at].side !== CHANCE && (source || isRecent(at)),
        )
        .slice(-NAMED_AT_ONCE);
      for (const index of asked) await this.complete(index);
      return asked.length > 0;
    }
    const path = `sessions/${this.saved.id}/record/${source.format}`;
    const names = source.read(await request(path, { isText: true, quiet: true }));
    if (names.length !== entries.length) return false;
    entries.forEach((entry, at) => (entry.name = names[at]));
    return names.every(Boolean);
  }
}
