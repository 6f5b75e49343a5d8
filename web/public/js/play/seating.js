// Who plays each side, and how the API is told of it.

/** @import { Game, GameRecord, SeatSetting, Session } from "../types.js" */
/** @import { Saved } from "./saved.js" */

/** @typedef {"you" | "friend" | number} Player a number is the level of an engine */
/** @typedef {{side: string, player: Player}} Seat */

export const [NOBODY, CHANCE] = ["none", "chance"];
export const USUAL_LEVEL = 5;

/** @param {Player | undefined} player */
export const isEngine = (player) => typeof player === "number";

/**
 * @param {Pick<Saved, "record" | "table">} saved
 * @param {Pick<Game, "sides">} game
 * @returns {Seat[]} in the order of the sides, as they were given out
 */
export function seatsOf({ record: { engine, seats }, table }, { sides }) {
  if (!seats) {
    return sides.map((side, at) => {
      const isPerson = engine.plays ? side !== engine.plays : at === 0;
      return { side, player: isPerson ? "you" : engine.level };
    });
  }
  return Object.entries(seats).map(([side, seat]) => {
    if (seat === "human") return { side, player: !table || table.side === side ? "you" : "friend" };
    return { side, player: (seat !== "engine" && seat.level) || engine.level };
  });
}

/**
 * @param {string[]} sides
 * @param {number} level
 * @returns {Seat[]} the player against engines
 */
export const seatsAgainst = (sides, level, own = sides[0]) =>
  sides.map((side) => ({ side, player: side === own ? "you" : level }));

/**
 * @param {Seat[]} seats
 * @returns {Record<string, SeatSetting>}
 */
export const settingsFor = (seats) =>
  Object.fromEntries(
    seats.map(({ side, player }) => [side, isEngine(player) ? { level: player } : "human"]),
  );

/** @param {Seat[]} seats */
export const levelAmong = (seats) => seats.map(({ player }) => player).find(isEngine);

/**
 * The fields of a new session. One without seats keeps a move and its reply together or not at all,
 * so it is chosen wherever it will do.
 * @param {Seat[]} seats
 * @param {number} level for Engine move, if no seat has one
 * @param {Game} game
 */
export function fieldsFor(seats, level, { sides }) {
  const engine = { level: levelAmong(seats) ?? level };
  const others = seats.filter(({ player }) => player !== "you");
  // Only seats would tell what the sides are, where the rules change them.
  const isDuel = sides.length === 2 && String(seats.map(({ side }) => side)) === String(sides);
  if (!isDuel || others.length > 1 || others[0]?.player === "friend") {
    return { engine, seats: settingsFor(seats) };
  }
  return { engine: { ...engine, plays: others[0]?.side ?? NOBODY } };
}

/**
 * A record's seats. A session names neither their levels, nor who has left a seat to the engine.
 * @param {Session} session
 * @param {GameRecord["seats"]} known
 * @returns {Pick<GameRecord, "seats" | "retired">}
 */
export function seatsInRecord({ seats }, known = {}) {
  if (!seats) return {};
  const left = seats.filter(({ side, player }) => player === "engine" && known[side] === "human");
  const retired = seats.length > 2 ? left.map(({ side }) => side) : [];
  const settings = seats.map(({ side, player }) => {
    const hasLevel = player === "engine" && typeof known[side] === "object";
    return [side, hasLevel || retired.includes(side) ? known[side] : player];
  });
  return { seats: Object.fromEntries(settings), retired: retired.length > 0 ? retired : undefined };
}
