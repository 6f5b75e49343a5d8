// Chooses the game, the side and the level, and starts or resumes its session.

/** @import { Game, Session } from "../types.js" */
import { Problem, request } from "../api.js";
import { BOARDS } from "../boards/index.js";
import { button, byId, capitalised, find, range } from "../dom.js";
import { attempt } from "../problems.js";
import { stored } from "../storage.js";
import { savedGame } from "./journal.js";
import { Match } from "./match.js";
import { drawTable, setWaiting } from "./table.js";

const NO_ENGINE = "none";

const sideSelect = find("side", HTMLSelectElement);
const levelSelect = find("level", HTMLSelectElement);
const lastGame = stored("last-game", "");

/** @type {Game[]} */
let games = [];
/** @type {Match | undefined} */
let match;
let loading = new AbortController();

export const currentMatch = () => match;

/** @param {string} [sessionId] a session to open, in place of the one last played here */
export async function enterLobby(sessionId) {
  if (games.length === 0) await listGames();
  if (sessionId) return seat((signal) => request(`sessions/${sessionId}`, { signal }));
  return resume((games.find(({ name }) => name === lastGame.get()) ?? games[0]).name);
}

async function listGames() {
  /** @type {{games: Game[]}} */
  const catalogue = await request("games", { quiet: true });
  games = catalogue.games.filter(({ name }) => name in BOARDS);
  const choice = (/** @type {Game} */ { name, title }) =>
    button({ value: name, "aria-pressed": false }, () => attempt(() => resume(name)), title);
  byId("games").replaceChildren(...games.map(choice));
}

/**
 * Each game keeps its own session, so looking at another loses nothing.
 * @param {string} game
 */
function resume(game) {
  const { id } = savedGame(game).get();
  return seat(async (signal) => {
    try {
      if (id) return await request(`sessions/${id}`, { signal });
    } catch (error) {
      if (!(error instanceof Problem && error.code === "unknown_session")) throw error;
    }
    return create(game, undefined, signal);
  });
}

/**
 * @param {string} game
 * @param {string | undefined} plays the engine's side
 * @param {AbortSignal} signal
 * @returns {Promise<Session>}
 */
function create(game, plays, signal) {
  const engine = { plays, level: Number(levelSelect.value) };
  return request("sessions", { body: { game, engine }, signal });
}

/** @param {(signal: AbortSignal) => Promise<Session>} load */
async function seat(load) {
  loading.abort();
  const { signal } = (loading = new AbortController());
  setWaiting(true);
  const session = await load(signal).finally(() => signal.aborted || setWaiting(false));
  const game = games.find(({ name }) => name === session.game);
  if (!game) throw new Error(`the playground has no board for ${session.game}`);
  match?.close();
  match = new Match(game, BOARDS[game.name], session, drawTable);
  match.open();
  lastGame.set(game.name);
  drawSetup(match);
}

/** @param {Match} match */
function drawSetup({ game, board, session }) {
  for (const choice of byId("games").querySelectorAll("button")) {
    choice.ariaPressed = String(choice.value === game.name);
  }
  // An option's value is the side that it leaves to the engine.
  const options = game.sides.map(
    (side, index) =>
      new Option(capitalised(board.sideNames?.[side] ?? side), game.sides[1 - index]),
  );
  sideSelect.replaceChildren(...options, new Option("Both sides", NO_ENGINE));
  sideSelect.value = session.engine.plays;
  levelSelect.value = String(session.engine.level);
}

function startAnew() {
  const game = match?.game.name;
  attempt(() => (game ? seat((signal) => create(game, sideSelect.value, signal)) : enterLobby()));
}

levelSelect.append(...range(10).map((index) => new Option(String(index + 1))));
levelSelect.value = "5";

byId("setup").addEventListener("submit", (event) => {
  event.preventDefault();
  startAnew();
});
byId("setup").addEventListener("change", () => {
  if (!match?.hasPlayerMoved && !match?.isBusy) startAnew();
});
