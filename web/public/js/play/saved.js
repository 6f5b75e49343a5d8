// The games that this browser keeps. Each has a key of its own, so no tab writes over another's.

/** @import { Entry, GameRecord, Review, Session } from "../types.js" */
/** @import { Heading } from "../boards/types.js" */
import { Problem, request } from "../api.js";
import { notify } from "../problems.js";
import { stored, storedNames } from "../storage.js";
import { CHANCE } from "./seating.js";

/**
 * @typedef {object} Saved
 * @property {string} id of its session
 * @property {string[]} formerIds of its sessions that the server lost
 * @property {number} version
 * @property {number} savedAt
 * @property {boolean} isCustom whether it was brought here, and so is worth keeping with no moves
 * @property {GameRecord} record
 * @property {Pick<Entry, "move_detail" | "depth">[]} notes on each move of the record
 * @property {number} [startedAt]
 * @property {Review} [review]
 * @property {{move: unknown}} [sent] a move that the server has not answered
 * @property {{side: string | null, title?: string}} [table] set if others play from elsewhere. `id`
 *   is then that of this side's seat, or the spectator's
 * @property {boolean} [isHidden] if so, its record has no `board` until the game is over
 * @property {Origin} [origin]
 * @property {{id: string, index: number}} [trial] the game and the move that it is a retry of
 */

/**
 * What a game said of itself when it was opened, and the server does not keep.
 * @typedef {Heading & {moves: string, isFinished: boolean}} Origin
 */

const MAX_GAMES = 50;

/** @param {string} name */
const slot = (name) => stored(name, /** @type {Saved | null} */ (null));

/** The latest first. */
export const savedGames = () =>
  storedNames("saved.")
    .flatMap((name) => slot(name).get() ?? [])
    .sort((a, b) => b.savedAt - a.savedAt);

/** @param {string} id of a session that the game has or had */
export const findSaved = (id) =>
  slot(`saved.${id}`).get() ?? savedGames().find(({ formerIds }) => formerIds.includes(id));

/** @param {string} id */
export const forget = (id) => slot(`saved.${id}`).remove();

/**
 * @param {Saved} saved
 * @returns whether the browser took it
 */
export function save(saved) {
  if (!slot(`saved.${saved.id}`).set(saved)) return false;
  saved.formerIds.forEach(forget);
  if (storedNames("saved.").length > MAX_GAMES) {
    // Games that were only looked at must not push out those that were played.
    const games = savedGames();
    for (const kind of [true, false]) {
      const surplus = games.filter((game) => isWorthKeeping(game) === kind).slice(MAX_GAMES);
      for (const { id } of surplus) forget(id);
    }
  }
  return true;
}

/** @param {Saved} saved */
export const isWorthKeeping = ({ isCustom, table, record: { history, engine } }) =>
  isCustom ||
  !!table ||
  history.length > 1 ||
  history.some(({ side }) => ![engine.plays, CHANCE].includes(side));

/** @param {Entry[]} history */
export const movesText = (history) => JSON.stringify(history.map(({ move }) => move));

/**
 * An opened game's origin, until a move is made or taken back.
 * @param {Saved} saved
 */
export const asOpened = ({ origin, record }) =>
  origin?.moves === movesText(record.history) ? origin : undefined;

/**
 * Two tabs may resume a lost game at once. The one that has not moved, or else has the greater id,
 * gives way to the other.
 * @param {Saved} own
 */
export function findTwin({ id, version, formerIds }) {
  const lost = formerIds.at(-1);
  if (!lost || version > 1) return undefined;
  return savedGames().find(
    (it) => it.id !== id && it.formerIds.includes(lost) && (it.version > 1 || it.id < id),
  );
}

/**
 * A saved game's session. One that is gone, or that a store brought back from an old snapshot, is
 * made anew from the record.
 * @param {Saved} saved
 * @param {import("../api.js").Options} options
 * @returns {Promise<Session>}
 */
export async function reopen({ id, version, record, table }, options) {
  // A copy of a table would have nobody else at it.
  const canResume = record.board !== undefined && (!table || !!record.status);
  try {
    /** @type {Session} */
    const session = await request(`sessions/${id}`, {
      ...options,
      quiet: options.quiet || !!table,
    });
    if (session.version >= version || !canResume) return session;
  } catch (error) {
    if (!(error instanceof Problem && error.code === "unknown_session")) throw error;
    if (!canResume) {
      const what = table ? "table" : "game, and only it knew what was hidden";
      throw new Problem(404, { detail: `the server has lost this ${what}` });
    }
  }
  const session = await request("sessions", {
    ...options,
    body: record,
    quiet: options.quiet || !!table,
  });
  notify(
    table
      ? "The table has closed, so this is your own copy of its game."
      : "The server had lost this game, so it was resumed from its record.",
  );
  return session;
}
