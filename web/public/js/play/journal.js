// A game's past. A session's history holds bare moves, so their details are kept here as they are
// played, and earlier positions are asked of the server. Each change is saved.

/** @import { Entry, Game, GameRecord, LegalMoves, Move, Position, Session } from "../types.js" */
/** @import { Saved } from "./saved.js" */
import { request } from "../api.js";
import { save } from "./saved.js";
import { setupOf } from "./position.js";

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
  recordOf({ history, engine, position }) {
    const { rules, dice, status, to_move } = position;
    const loser = this.#game.sides.find((side) => side !== status.winner);
    const resigned = status.reason === "resignation" ? loser : undefined;
    const end = { ...this.#rulingsIn(position), resigned, status: to_move ? undefined : status };
    return { ...this.saved.record, rules, history, engine, dice, ...end };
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
    const { id, version, history, position, played = [] } = session;
    const firstPlayed = history.length - played.length;
    const isKnown = (/** @type {Entry} */ entry, /** @type {number} */ at) =>
      isSameMove([entry.move, entry.dice], [this.entries[at]?.move, this.entries[at]?.dice]);
    const firstChanged = history.findIndex((entry, at) => !isKnown(entry, at));
    const earlier = [firstPlayed === this.entries.length ? this.#latest : undefined];
    earlier.push(...played.map((entry) => entry.position));
    this.entries = history.map((entry, at) => {
      if (at < firstPlayed)
        return firstChanged < 0 || at < firstChanged ? this.entries[at] : { ...entry };
      const { move_detail, depth } = played[at - firstPlayed];
      const before = earlier[at - firstPlayed];
      return { ...entry, move_detail, depth, before };
    });
    this.#latest = position;
    this.#positions = new Map();

    const { id: formerId, formerIds } = this.saved;
    this.saved = {
      ...this.saved,
      id,
      formerIds: id === formerId ? formerIds : [...formerIds, formerId],
      version,
      savedAt: Date.now(),
      record: this.recordOf(session),
      notes: this.entries.map(({ move_detail, depth }) => ({ move_detail, depth })),
    };
    this.isKept = save(this.saved);
  }

  /** @param {number} count how many moves into the game */
  async positionAt(count) {
    const [{ record }, known] = [this.saved, this.#positions];
    const { dice } = this.entries[count] ?? record;
    const start = count < this.entries.length ? { ...record, ...this.#rulingsIn({}) } : record;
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
   * Names the moves that were not played here, in one request.
   * @param {import("../boards/types.js").AnyBoard["moveNames"]} source
   * @returns whether any needed it
   */
  async name(source) {
    const { entries } = this;
    if (!source || entries.every((entry) => entry.move_detail || entry.name)) return false;
    const path = `sessions/${this.saved.id}/record/${source.format}`;
    const names = source.read(await request(path, { isText: true, quiet: true }));
    if (names.length !== entries.length) return false;
    entries.forEach((entry, at) => (entry.name = names[at]));
    return true;
  }
}
