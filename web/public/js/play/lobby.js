// Chooses the game, and puts it on the page.

/** @import { Game, Session } from "../types.js" */
/** @import { Invitation } from "./links.js" */
/** @import { Plan, Started } from "./starting.js" */
import { isTransient, Problem, request } from "../api.js";
import { boardFor } from "../boards/index.js";
import { byId, enable, find, pause, setText } from "../dom.js";
import { attempt, notify } from "../problems.js";
import { hideRequest } from "../request-panel.js";
import { storedByTab } from "../storage.js";
import { showInvitations } from "./invitations.js";
import { Match } from "./match.js";
import { drawNewGame } from "./new-game.js";
import { findSaved, forget, isWorthKeeping } from "./saved.js";
import { drawSavedGames } from "./saved-list.js";
import { seatsAgainst, USUAL_LEVEL } from "./seating.js";
import { drawSharing } from "./sharing.js";
import * as starting from "./starting.js";
import { drawTable } from "./table.js";
import { outageText } from "./wording.js";

const RETRY_MS = 2000;

const chooser = find("games", HTMLSelectElement);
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
  if (!match || match.game.isKeyless) {
    await listGames();
    await resume((games.find(({ name }) => name === lastGame.get()) ?? games[0]).name);
  }
  return /** @type {Match} */ (match);
}

/** A guest who reloads the page still needs no key. */
async function enterAsGuestOrHost() {
  const id = lastSession(lastGame.get()).get();
  if (findSaved(id)?.table && !(await listGames({ isOptional: true }))) {
    try {
      return await openSession(id);
    } catch (error) {
      if (!(error instanceof Problem && error.status === 404)) throw error;
      notify(`Your last game cannot be resumed: ${error.message}`);
    }
  }
  await enterLobby();
}

/** Enters the lobby, and waits for a server that is down. */
export async function openLobby() {
  while (!match && !byId("play").hidden) {
    await enterAsGuestOrHost().catch(async (error) => {
      if (!isTransient(error)) throw error;
      setText("status", outageText(error));
      await pause(RETRY_MS);
    });
  }
}

/** @param {string} id */
export const openSession = (id) =>
  seat((signal) => starting.openById(id, signal), { isGuest: !!findSaved(id)?.table });

/** @param {Invitation} invitation */
export const joinTable = (invitation) =>
  seat((signal) => starting.join(invitation, games.length === 0, signal), { isGuest: true });

/** @param {Record<string, unknown>[]} readings requests for a session, tried in turn */
export const startFrom = (readings) =>
  seat((signal) => starting.startFrom(readings, usualFor, signal));

/**
 * Each game keeps its own level. For a game that it does not know, the server's refusal is the best.
 * @param {string} game
 */
const usualFor = (game) => ({
  sides: (games.find(({ name }) => name === game) ?? games[0]).sides,
  level: findSaved(lastSession(game).get())?.record.engine.level ?? USUAL_LEVEL,
});

/** @returns whether they are listed; with `isOptional`, they are not if that takes a key */
async function listGames({ isOptional = false } = {}) {
  if (games.length > 0) return true;
  try {
    ({ games } = await request("games", { quiet: true, isOptional }));
  } catch (error) {
    if (isOptional && error instanceof Problem && error.status === 401) return false;
    throw error;
  }
  offer(games);
  return true;
}

/** @param {Game[]} choices */
const offer = (choices) =>
  chooser.replaceChildren(...choices.map(({ name, title }) => new Option(title, name)));

/**
 * What a seat tells of its game. A keyless guest sees no scores, so their unit does not matter.
 * @param {Session} session
 * @returns {Game}
 */
const gameAt = ({ game: name, seats = [], position: { rules } }, title = name) => ({
  ...{ name, title, rules, sides: seats.map(({ side }) => side) },
  ...{ score_unit: "win_distance", algorithms: [], isKeyless: true },
});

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
    if (!(error instanceof Problem && [403, 404, 422].includes(error.status))) throw error;
    if (findSaved(id)) notify(`Your last game cannot be resumed: ${error.message}`);
  }
  const { sides, level } = usualFor(game);
  const plan = { setup: {}, seats: seatsAgainst(sides, level), level };
  await seat((signal) => starting.startNew(gameCalled(game), plan, signal));
}

/**
 * @param {Match} old
 * @param {Plan} plan
 */
async function replace(old, plan) {
  await seat((signal) => starting.startNew(gameCalled(old.game.name), plan, signal));
  if (!isWorthKeeping(old.journal.saved)) forget(old.session.id);
}

/** @param {string} id */
function discard(id) {
  const last = lastSession(findSaved(id)?.record.game ?? "");
  // Or the game would come back from the server.
  if (findSaved(last.get())?.id === id) last.set("");
  forget(id);
}

/**
 * @param {Match} trial
 * @param {{id: string, index: number}} from
 */
async function leaveTrial(trial, { id, index }) {
  await openSession(id);
  if (trial.session.history.length <= index) forget(trial.session.id);
  await match?.lookBack(Math.min(index, match.journal.entries.length - 1));
}

/**
 * @param {(signal: AbortSignal) => Promise<Started>} load
 * @param {{isGuest?: boolean}} [options] a seat's id needs no API key, so none is asked for
 */
async function seat(load, { isGuest = false } = {}) {
  loading.abort();
  const { signal } = (loading = new AbortController());
  byId("play").ariaBusy = "true";
  try {
    const isListed = await listGames({ isOptional: isGuest });
    const { session, saved, invitations } = await load(signal);
    const game = isListed ? gameCalled(session.game) : gameAt(session, saved.table?.title);
    if (!isListed) offer([game]);
    match?.close();
    const seated = (match = new Match(game, boardFor(game), session, saved, draw));
    byId("status").scrollIntoView({ block: "nearest" });
    lastGame.set(game.name);
    lastSession(game.name).set(session.id);
    if (seated.table) hideRequest();
    if (invitations) showInvitations(seated, invitations);
    if (seated.journal.saved.sent) attempt(() => seated.resend());
  } finally {
    if (!signal.aborted) {
      byId("play").ariaBusy = "false";
      if (match) chooser.value = match.game.name;
    }
  }
}

/** @param {Match} match */
function draw(match) {
  drawTable(match);
  drawNewGame(match, (plan) => replace(match, plan));
  drawSharing(match, startFrom);
  drawSavedGames(match, match.game.isKeyless ? [match.game] : games, {
    open: openSession,
    discard,
  });
  drawTrial(match);
}

/** @param {Match} match */
function drawTrial(match) {
  const { past = -1 } = match.frame;
  const { trial } = match.journal.saved;
  const begin = () => seat((signal) => starting.startTrial(match, past, signal));
  byId("study").hidden = !match.review;
  enable("try", !!match.review?.byEntry[past] && (() => attempt(begin)));
  byId("leave-trial").hidden = !trial;
  enable("leave-trial", trial && (() => attempt(() => leaveTrial(match, trial))));
}

chooser.addEventListener("change", () => attempt(() => resume(chooser.value)));
