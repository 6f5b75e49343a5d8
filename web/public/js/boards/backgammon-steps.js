// A backgammon play, entered step by step. A step is offered only if one of the server's legal
// orders goes on with it.

/** @import { Move } from "../types.js" */

/** @typedef {{from: number, to: number, hits: boolean}} Step in the mover's numbering */
/** @typedef {{orders?: string[], cube?: import("../types.js").Cube}} Detail */
/** @typedef {Record<string, Record<string, number>>} Checkers by side, and then by place */

export const [OFF, BAR] = [0, 25];
const CHECKERS = 15;

/** @param {string} name */
const readPlace = (name) => (name === "bar" ? BAR : name === "off" ? OFF : Number(name));

/**
 * @param {string} play such as `bar/22* 6/off`, or `pass`
 * @returns {Step[]}
 */
export const readSteps = (play) =>
  [...play.matchAll(/(\w+)\/(\w+)(\*?)/g)].map(([, from, to, star]) => ({
    from: readPlace(from),
    to: readPlace(to),
    hits: star !== "",
  }));

/**
 * Each side's count of checkers on every place from OFF to BAR, once `mover` has made `steps`.
 * @param {Checkers} board
 * @param {string} mover
 * @param {Step[]} steps
 */
export function countsAfter(board, mover, steps) {
  const count = (/** @type {string} */ side) => {
    const counts = [CHECKERS, ...Array.from({ length: BAR }, () => 0)];
    /** @type {(from: number, to: number, checkers?: number) => void} */
    const shift = (from, to, checkers = 1) => {
      counts[from] -= checkers;
      counts[to] += checkers;
    };
    for (const [place, checkers] of Object.entries(board[side]))
      shift(OFF, readPlace(place), checkers);
    for (const { from, to, hits } of steps) {
      if (side === mover) shift(from, to);
      else if (hits) shift(BAR - to, BAR);
    }
    return counts;
  };
  return Object.fromEntries(Object.keys(board).map((side) => [side, count(side)]));
}

/**
 * Each die to show, a double four times, and whether `steps` have spent it.
 * @param {number[]} dice
 * @param {Step[]} steps
 */
export function spentDice(dice, steps) {
  const faces = dice[0] === dice[1] ? [...dice, ...dice] : dice.toSorted((a, b) => b - a);
  const shown = faces.map((pips) => ({ pips, isSpent: false }));
  for (const { from, to } of steps) {
    const left = shown.filter(({ isSpent }) => !isSpent);
    (left.find(({ pips }) => pips === from - to) ?? left[0]).isSpent = true;
  }
  return shown;
}

/**
 * The ways to finish a play that begins with `steps`.
 * @param {import("./types.js").Choice<Detail>[]} choices
 * @param {Step[]} steps
 * @returns {{move: Move, rest: Step[]}[]}
 */
export function continuations(choices, steps) {
  return choices.flatMap(({ move, detail }) =>
    (detail.orders ?? [])
      .map(readSteps)
      .filter((order) =>
        steps.every(({ from, to }, at) => order[at]?.from === from && order[at].to === to),
      )
      .map((order) => ({ move, rest: order.slice(steps.length) })),
  );
}

/**
 * Where a checker can go next, by one die or several, with the steps that take it there.
 * A place has several routes only if they hit differently, since that choice is the player's.
 * @param {{rest: Step[]}[]} ways
 * @param {number | undefined} from
 * @returns {Map<number, Step[][]>}
 */
export function routesFrom(ways, from) {
  const routes = ways.flatMap(({ rest }) => {
    const end = rest.findIndex((step, at) => step.from !== (at === 0 ? from : rest[at - 1].to));
    return rest.slice(0, end < 0 ? undefined : end).map((_, at) => rest.slice(0, at + 1));
  });
  const hitsOn = (/** @type {Step[]} */ route) =>
    String(route.filter((step) => step.hits).map((step) => step.to));
  /** @type {Map<number, Step[][]>} */
  const byGoal = new Map();
  for (const route of routes.sort((a, b) => a.length - b.length)) {
    const goal = route[route.length - 1].to;
    const known = byGoal.get(goal) ?? [];
    // A single step is what it seems, though two dice might bear the same checker off.
    const isNew = known.every((other) => other.length > 1 && hitsOn(other) !== hitsOn(route));
    if (isNew) byGoal.set(goal, [...known, route]);
  }
  return byGoal;
}

/**
 * Such as `13/10* 10/9`.
 * @param {Step[]} steps
 */
export function writeSteps(steps) {
  const name = (/** @type {number} */ place) => (place === BAR ? "bar" : place || "off");
  return steps.map(({ from, to, hits }) => `${name(from)}/${name(to)}${hits ? "*" : ""}`).join(" ");
}
