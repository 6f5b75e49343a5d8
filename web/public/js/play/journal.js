// A session's past. Its history holds bare moves, so their details are kept here as they are
// played, and earlier positions are asked of the server.

/** @import { Entry, LegalMoves, Position, Session } from "../types.js" */
import { request } from "../api.js";
import { stored } from "../storage.js";

/** @typedef {Pick<Position, "board" | "to_move" | "rules">} Start */

/** @param {string} game */
export const savedGame = (game) =>
  stored(`game.${game}`, { id: "", entries: /** @type {Entry[]} */ ([]) });

/**
 * The position that `entries` lead to.
 * @param {string} game
 * @param {Start} start
 * @param {Entry[]} entries
 * @param {number[]} [dice] the roll that follows them
 * @returns {Promise<Position & LegalMoves>}
 */
export function positionAfter(game, { board, to_move, rules }, entries, dice) {
  const moves = entries.map(({ move, dice }) => (dice ? `${dice.join("")}: ${move}` : move));
  const body = { board, to_move, rules, moves, dice };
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
  /** @type {Start | undefined} */
  #start;
  #id;
  #game;

  /** @param {Session} session */
  constructor({ id, game }) {
    const saved = savedGame(game).get();
    this.entries = saved.id === id ? saved.entries : [];
    this.#id = id;
    this.#game = game;
  }

  /** @param {Session} session */
  update({ history, played = [] }) {
    const firstPlayed = history.length - played.length;
    const firstChanged = history.findIndex((entry, at) => entry.move !== this.entries[at]?.move);
    this.entries = history.map((entry, at) => {
      const kept = firstChanged < 0 || at < firstChanged ? this.entries[at] : undefined;
      const known = played[at - firstPlayed] ?? kept;
      return { ...entry, move_detail: known?.move_detail, depth: known?.depth };
    });
    savedGame(this.#game).set({ id: this.#id, entries: this.entries });
  }

  /** @param {number} count how many moves into the game */
  async positionAt(count) {
    this.#start ??= /** @type {Start} */ (
      await request(`sessions/${this.#id}/record`, { quiet: true })
    );
    const [before, dice] = [this.entries.slice(0, count), this.entries[count]?.dice];
    return positionAfter(this.#game, this.#start, before, dice);
  }

  /**
   * The moves that were legal in place of an entry. That gives the entry its detail too.
   * @param {number} index
   */
  async alternatives(index) {
    const entry = this.entries[index];
    const choices = choicesIn(await this.positionAt(index));
    entry.move_detail ??= choices.find(({ move }) => move === entry.move)?.detail;
    return choices;
  }
}
