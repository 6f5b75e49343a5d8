// The ways to get a game: anew, from pasted text, by its id, by an invitation, or from a review.

/** @import { Game, GameRecord, Session, TimeControl } from "../types.js" */
/** @import { Invitation } from "./links.js" */
/** @import { Saved } from "./saved.js" */
/** @import { Seat } from "./seating.js" */
import { Problem, request } from "../api.js";
import { notify } from "../problems.js";
import { readHeading } from "./headings.js";
import { positionAfter } from "./journal.js";
import { setupOf } from "./position.js";
import { findSaved, movesText, reopen } from "./saved.js";
import { fieldsFor, isEngine, NOBODY, seatsAgainst, settingsFor } from "./seating.js";

/** @typedef {{session: Session, saved: Saved, invitations?: Invitation[]}} Started */

/**
 * A new game.
 * @typedef {object} Plan
 * @property {{rules?: object, board?: unknown}} setup
 * @property {Seat[]} seats
 * @property {number} level
 * @property {TimeControl} [clock]
 */

/** @type {(session: Session, record: GameRecord) => Saved} */
const savedAnew = ({ id, version }, record) => ({
  ...{ id, formerIds: [], version, savedAt: 0, startedAt: Date.now() },
  ...{ isCustom: false, record, notes: [] },
});

/**
 * A record with no start, for a game that will not give its own.
 * @param {Session} session
 * @returns {GameRecord}
 */
const sketchOf = ({ game, engine, history, position: { rules } }) => ({
  ...{ format: 3, game, rules, board: undefined, to_move: null, history, engine },
});

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 * @param {Pick<GameRecord, "seats" | "clock">} [asked] what it was created with
 * @returns {Promise<Saved>}
 */
async function describe(session, signal, { seats, clock } = {}) {
  try {
    /** @type {GameRecord} */
    const record = await request(`sessions/${session.id}/record`, { signal, quiet: true });
    const isOver = session.position.to_move === null;
    const isHidden = isOver && movesText(record.history) !== movesText(session.history);
    return { ...savedAnew(session, record), isHidden };
  } catch (error) {
    if (!(error instanceof Problem && error.code === "hidden_until_over")) throw error;
    return { ...savedAnew(session, { ...sketchOf(session), seats, clock }), isHidden: true };
  }
}

/**
 * @param {Game} game
 * @param {Plan} plan
 * @param {AbortSignal} signal
 * @returns {Promise<Started>}
 */
export async function startNew(game, { setup, seats, level, clock }, signal) {
  const own = seats.filter(({ player }) => player === "you");
  const isTable = seats.some(({ player }) => player === "friend");
  if (isTable && own.length !== 1)
    throw new Error("to invite a friend, take just one seat yourself");
  // The reply would wait for a game between engines to end, so they sit down afterwards.
  const isWatched = seats.every(({ player }) => isEngine(player));
  const fields = fieldsFor(seats, level, game);
  const waiting = settingsFor(seats.map(({ side }) => ({ side, player: "you" })));
  const body = {
    game: game.name,
    ...setup,
    ...fields,
    ...(isWatched && { seats: waiting }),
    clock,
  };
  /** @type {Session} */
  let session = await request("sessions", { body, signal, quiet: isTable });
  const saved = await describe(session, signal, body);
  if (saved.isHidden && own.length !== 1) {
    throw new Error("this game hides something from each side, so take just one seat yourself");
  }
  if (isTable)
    return sitDown(session, saved, { side: own[0].side, board: setup.board, clock }, signal);
  if (isWatched) {
    saved.record.seats = fields.seats;
    const body = { seats: fields.seats };
    session = await request(`sessions/${session.id}`, { method: "PATCH", body, signal });
  }
  return { session, saved };
}

/**
 * Trades the host's id, which could move for anyone, for that of one seat.
 * @param {Session} created
 * @param {Saved} saved
 * @param {{side: string, board: unknown, clock?: TimeControl}} choice
 * @param {AbortSignal} signal
 * @returns {Promise<Started>}
 */
async function sitDown({ seats = [], spectator_id }, saved, { side, board, clock }, signal) {
  const start = saved.isHidden ? undefined : { board, to_move: saved.record.to_move };
  const places = [...seats, { side: null, id: spectator_id }];
  const all = places.flatMap(({ side, id }) => (id ? [{ id, side, start, clock }] : []));
  const [{ id }] = all.filter((it) => it.side === side);
  return {
    session: await request(`sessions/${id}`, { signal, quiet: true }),
    saved: { ...saved, id, table: { side } },
    invitations: all.filter((it) => it.side !== side),
  };
}

/**
 * @param {Invitation} invitation
 * @param {boolean} isKeyless if so, no position can be asked for, and so the start stays unknown
 * @param {AbortSignal} signal
 * @returns {Promise<Started>}
 */
export async function join({ id, side, title, start, clock }, isKeyless, signal) {
  if (findSaved(id)) return openById(id, signal);
  /** @type {Session} */
  const session = await request(`sessions/${id}`, { signal, quiet: true }).catch((error) => {
    if (!(error instanceof Problem && error.code === "unknown_session")) throw error;
    // To a guest with no key it is a refusal, after which the page does not go on to the lobby.
    throw new Problem(isKeyless ? 401 : 404, {
      detail: "this table has closed; ask for a new link",
    });
  });
  const record = { ...sketchOf(session), clock };
  if (start && !isKeyless)
    Object.assign(record, setupOf(await positionAfter(session.game, { ...record, ...start }, [])));
  return {
    session,
    saved: { ...savedAnew(session, record), table: { side, title }, isHidden: !start },
  };
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Started>}
 */
export async function openById(id, signal) {
  const saved = findSaved(id);
  if (saved) return { saved, session: await reopen(saved, { signal }) };
  const session = await request(`sessions/${id}`, { signal });
  return { session, saved: { ...(await describe(session, signal)), isCustom: true } };
}

/**
 * Starts from a record, or else from a position with the player to move.
 * @param {Record<string, any>[]} readings requests for a session, tried in turn
 * @param {(game: string) => {sides: string[], level: number}} usual
 * @param {AbortSignal} signal
 * @returns {Promise<Started>}
 */
export async function startFrom(readings, usual, signal) {
  const bodies = readings.map((reading) => {
    if (reading.engine || reading.seats) return reading;
    const { sides, level } = usual(reading.game);
    if (sides.length === 2) return { engine: { plays: NOBODY, level }, ...reading };
    return { engine: { level }, seats: { [sides[0]]: "human" }, ...reading };
  });
  const { created, body } = await createFirst(bodies, signal);
  let session = created;
  const { to_move, warnings = [] } = session.position;
  const heading = readHeading(body);
  const isFinished = !to_move || heading.result !== undefined;
  if (!isFinished && !readings[0].engine && !session.seats) {
    const body = { engine: { plays: usual(session.game).sides.find((side) => side !== to_move) } };
    session = await request(`sessions/${session.id}`, {
      method: "PATCH",
      body,
      signal,
      quiet: true,
    });
  }
  if (warnings.length > 0) notify(`Note: ${warnings.join("; ")}`);
  const origin = { ...heading, moves: movesText(session.history), isFinished };
  return { session, saved: { ...(await describe(session, signal, body)), isCustom: true, origin } };
}

/**
 * If the server refuses every reading, its reason for the likeliest is given.
 * @param {Record<string, any>[]} bodies
 * @param {AbortSignal} signal
 * @returns {Promise<{created: Session, body: Record<string, any>}>}
 */
async function createFirst(bodies, signal) {
  let refusal;
  for (const body of bodies) {
    try {
      return { created: await request("sessions", { body, signal }), body };
    } catch (error) {
      if (!(error instanceof Problem && [400, 422].includes(error.status))) throw error;
      refusal ??= new Error(`read as ${body.game}: ${error.message}`, { cause: error });
    }
  }
  throw refusal;
}

/**
 * A game of its own from just before a move, in which the player has that move's side.
 * @param {import("./match.js").Match} match
 * @param {number} index of the move
 * @param {AbortSignal} signal
 * @returns {Promise<Started>}
 */
export async function startTrial({ game, journal, sides, session: { id, engine } }, index, signal) {
  const { record } = journal.saved;
  const { side, dice } = record.history[index];
  const body = {
    ...{ format: record.format, game: record.game, ...setupOf(journal.start), dice },
    history: record.history.slice(0, index),
    ...fieldsFor(seatsAgainst(sides, engine.level, side), engine.level, game),
  };
  const session = await request("sessions", { body, signal });
  return { session, saved: { ...(await describe(session, signal, body)), trial: { id, index } } };
}
