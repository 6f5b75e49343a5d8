// Chooses the game, and starts or resumes its session.

/** @import { Game, Session } from "../types.js" */
/** @import { Saved } from "./saved.js" */
import { isTransient, Problem, request } from "../api.js";
import { boardFor } from "../boards/index.js";
import { confirm } from "../dialogs.js";
import { button, byId, pause, setText } from "../dom.js";
import { attempt, notify } from "../problems.js";
import { storedByTab } from "../storage.js";
import { Match, NOBODY } from "./match.js";
import { findSaved, forget, isWorthKeeping, reopen } from "./saved.js";
import { drawSavedGames } from "./saved-list.js";
import { chosenLevel, drawSetup } from "./setup.js";
import { drawSharing } from "./sharing.js";
import { drawTable } from "./table.js";
import { outageText } from "./wording.js";

/** @typedef {(signal: AbortSignal) => Promise<{session: Session, saved?: Saved, isCustom?: boolean}>} Loader */

const RETRY_MS = 2000;

const lastGame = storedByTab("last-game", "");
/** @param {string} game */
const lastSession = (game) => storedByTab(`last-session.${game}`, "");

/** @type {Game[]} */
let games = [];
/** @type {Match | undefined} */
let match;
let loading = new AbortController();

/** @returns the game on the table; if there was none, the one last played */
export async function enterLobby() {
  if (!match) {
    await listGames();
    await resume((games.find(({ name }) => name === lastGame.get()) ?? games[0]).name);
  }
  return /** @type {Match} */ (match);
}

/** Enters the lobby, and waits for a server that is down. */
export async function openLobby() {
  while (!match && !byId("play").hidden) {
    await enterLobby().catch(async (error) => {
      if (!isTransient(error)) throw error;
      setText("status", outageText(error));
      await pause(RETRY_MS);
    });
  }
}

/** @param {string} id */
export function openSession(id) {
  const saved = findSaved(id);
  return seat(async (signal) =>
    saved
      ? { saved, session: await reopen(saved, { signal }) }
      : { session: await request(`sessions/${id}`, { signal }), isCustom: true },
  );
}

/**
 * Starts from a record, or else from a position with the player to move.
 * @param {Record<string, unknown>[]} readings requests for a session, tried in turn
 */
export function startFrom(readings) {
  return seat(async (signal) => {
    let session = await createFirst(readings, signal);
    const { to_move, warnings = [] } = session.position;
    const plays = gameCalled(session.game).sides.find((side) => side !== to_move);
    if (to_move && !readings[0].engine) {
      const body = { engine: { plays } };
      session = await request(`sessions/${session.id}`, {
        method: "PATCH",
        body,
        signal,
        quiet: true,
      });
    }
    if (warnings.length > 0) notify(`Note: ${warnings.join("; ")}`);
    return { session, isCustom: true };
  });
}

/**
 * If the server refuses every reading, its reason for the likeliest is given.
 * @param {Record<string, unknown>[]} readings
 * @param {AbortSignal} signal
 * @returns {Promise<Session>}
 */
async function createFirst(readings, signal) {
  let refusal;
  for (const reading of readings) {
    const body = { engine: { plays: NOBODY, level: chosenLevel() }, ...reading };
    try {
      return await request("sessions", { body, signal });
    } catch (error) {
      if (!(error instanceof Problem && [400, 422].includes(error.status))) throw error;
      refusal ??= new Error(`read as ${reading.game}: ${error.message}`, { cause: error });
    }
  }
  throw refusal;
}

async function listGames() {
  if (games.length > 0) return;
  ({ games } = /** @type {{games: Game[]}} */ (await request("games", { quiet: true })));
  const choice = (/** @type {Game} */ { name, title }) =>
    button({ value: name, "aria-pressed": false }, () => attempt(() => resume(name)), title);
  byId("games").replaceChildren(...games.map(choice));
}

/** @param {string} wanted */
function gameCalled(wanted) {
  const game = games.find(({ name }) => name === wanted);
  if (!game) throw new Error(`the server has gained the game ${wanted}; reload the page`);
  return game;
}

/**
 * Each game keeps its own session, so looking at another loses nothing.
 * @param {string} game
 */
async function resume(game) {
  const id = lastSession(game).get();
  try {
    if (id) return await openSession(id);
  } catch (error) {
    if (!(error instanceof Problem && [404, 422].includes(error.status))) throw error;
    if (findSaved(id)) notify(`Your last game is saved, but cannot be resumed: ${error.message}`);
  }
  await startNew({ game });
}

/** @param {{game: string, rules?: object, board?: unknown, plays?: string}} choice */
function startNew({ plays, ...setup }) {
  const body = { ...setup, engine: { plays, level: chosenLevel() } };
  return seat(async (signal) => ({ session: await request("sessions", { body, signal }) }));
}

/**
 * @param {Match} old
 * @param {{rules?: object, board?: unknown}} setup
 */
async function replace(old, setup) {
  const isAtStake = isWorthKeeping(old.journal.saved);
  const fate = old.journal.isKept ? "It will stay under Saved games." : "It will be lost.";
  const question = `This game is not over. ${fate}`;
  if (isAtStake && !old.isOver && !(await confirm(question, "Start a new game"))) return;
  await startNew({ game: old.game.name, ...setup, plays: old.session.engine.plays });
  if (!isAtStake) forget(old.session.id);
}

/** @param {Loader} load */
async function seat(load) {
  loading.abort();
  const { signal } = (loading = new AbortController());
  byId("play").ariaBusy = "true";
  try {
    await listGames();
    const { session, isCustom = false, saved: known } = await load(signal);
    const { id, version } = session;
    const saved = known ?? {
      ...{ id, formerIds: [], version, savedAt: 0, isCustom, notes: [] },
      record: await request(`sessions/${id}/record`, { signal, quiet: true }),
    };
    const game = gameCalled(session.game);
    match?.close();
    match = new Match(game, boardFor(game), session, saved, draw);
    byId("status").scrollIntoView({ block: "nearest" });
    lastGame.set(game.name);
    lastSession(game.name).set(id);
  } finally {
    if (!signal.aborted) byId("play").ariaBusy = "false";
  }
}

/** @param {Match} match */
function draw(match) {
  for (const choice of byId("games").querySelectorAll("button")) {
    choice.ariaPressed = String(choice.value === match.game.name);
  }
  drawTable(match);
  drawSetup(match, (setup) => replace(match, setup));
  drawSharing(match, startFrom);
  drawSavedGames(match, games, openSession);
}
