// The games that this browser keeps. Each has a key of its own, so no tab writes over another's.

/** @import { Entry, GameRecord, Session } from "../types.js" */
import { Problem, request } from "../api.js";
import { notify } from "../problems.js";
import { stored, storedNames } from "../storage.js";

/**
 * @typedef {object} Saved
 * @property {string} id of its session
 * @property {string[]} formerIds of its sessions that the server lost
 * @property {number} version
 * @property {number} savedAt
 * @property {boolean} isCustom whether it was brought here, and so is worth keeping with no moves
 * @property {GameRecord} record
 * @property {Pick<Entry, "move_detail" | "depth">[]} notes on each move of the record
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
export const isWorthKeeping = ({ isCustom, record: { history, engine } }) =>
  isCustom || history.length > 1 || history.some(({ side }) => side !== engine.plays);

/**
 * A saved game's session. One that is gone, or that a store brought back from an old snapshot, is
 * made anew from the record.
 * @param {Saved} saved
 * @param {import("../api.js").Options} options
 * @returns {Promise<Session>}
 */
export async function reopen(saved, options) {
  try {
    /** @type {Session} */
    const session = await request(`sessions/${saved.id}`, options);
    if (session.version >= saved.version) return session;
  } catch (error) {
    if (!(error instanceof Problem && error.code === "unknown_session")) throw error;
  }
  const session = await request("sessions", { ...options, body: saved.record });
  notify("The server had lost this game, so it was resumed from its record.");
  return session;
}
