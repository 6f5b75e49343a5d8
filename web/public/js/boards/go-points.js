// The points of a Go board, numbered row by row: their names, and what joins them.

import { pointName } from "./goban.js";
import { EMPTY } from "./grid.js";

export const LETTERS = "ABCDEFGHJKLMNOPQRST";

/** @type {(at: number, size: number) => string} */
export const nameOf = (at, size) =>
  pointName(LETTERS, { row: Math.floor(at / size), column: at % size }, size);

/** @type {(name: string, size: number) => number} */
export const pointOf = (name, size) =>
  (size - Number(name.slice(1))) * size + LETTERS.indexOf(name[0]);

/** @type {(at: number, points: string[]) => number[]} */
function beside(at, points) {
  const size = Math.sqrt(points.length);
  const [left, right] = [at % size > 0 ? at - 1 : -1, (at + 1) % size > 0 ? at + 1 : -1];
  return [at - size, at + size, left, right].filter((next) => next in points);
}

/**
 * Some points, and all that they reach through those that hold `through`.
 * @param {number[]} from
 * @param {string} through
 * @param {string[]} points
 */
function flood(from, through, points) {
  const reached = new Set(from);
  for (const at of reached) {
    for (const next of beside(at, points)) if (points[next] === through) reached.add(next);
  }
  return reached;
}

/** @type {(at: number, points: string[]) => number[]} */
export const chainAt = (at, points) => [...flood([at], points[at], points)];

/**
 * Whose area each point is: `X`, `O` or neither's.
 * @param {string[]} points
 */
export function areas(points) {
  const [black, white] = ["X", "O"].map((stone) => {
    const own = points.flatMap((it, at) => (it === stone ? [at] : []));
    return flood(own, EMPTY, points);
  });
  return points.map((_, at) =>
    black.has(at) === white.has(at) ? EMPTY : black.has(at) ? "X" : "O",
  );
}

/**
 * Whether a stone would have no liberty, and capture nothing.
 * @param {number} at
 * @param {string} stone
 * @param {string[]} points
 */
export function isSuicide(at, stone, points) {
  const after = points.with(at, stone);
  const breathes = (/** @type {number} */ start) =>
    chainAt(start, after).some((it) => beside(it, after).some((next) => after[next] === EMPTY));
  return !breathes(at) && beside(at, after).every((it) => after[it] === stone || breathes(it));
}
