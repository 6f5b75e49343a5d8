// The count of a game of Go: dead stones, territory, prisoners and the result in words.

/** @import { Position } from "../types.js" */
import { counted } from "../dom.js";
import { areas, chainAt, nameOf, pointOf } from "./go-points.js";
import { EMPTY } from "./grid.js";

/** @typedef {{black: number, white: number}} BySide */

/**
 * @typedef {object} GoFields
 * @property {string | null} [ko]
 * @property {number} [passes]
 * @property {BySide} [prisoners]
 * @property {string[]} [dead]
 * @property {{margin?: number, area?: BySide}} status
 */

/** @typedef {Position<string[]> & GoFields} GoPosition */

/** @param {GoPosition} position */
export const pointsOf = ({ board }) => [...board.join("")];

/** @param {GoPosition} position */
export const isCounted = ({ status }) => status.reason === "passes";

/** @param {GoPosition} position */
export const takesDeadOff = ({ rules }) => rules.scoring !== "tromp_taylor";

/** @param {GoPosition} position */
export const deadIn = ({ board, dead = [] }) =>
  new Set(dead.map((name) => pointOf(name, board.length)));

/**
 * Whose area each point is, once the dead stones are off.
 * @param {GoPosition} position
 */
export function ownersIn(position) {
  const dead = deadIn(position);
  return areas(pointsOf(position).map((stone, at) => (dead.has(at) ? EMPTY : stone)));
}

/**
 * The ruling that brings the chain at a point back to life, or else takes it for dead.
 * @param {GoPosition} position
 * @param {number} at
 */
export function withChainChanged(position, at) {
  const [dead, chain] = [deadIn(position), chainAt(at, pointsOf(position))];
  const points = dead.has(at) ? [...dead].filter((it) => !chain.includes(it)) : [...dead, at];
  return { dead: points.map((it) => nameOf(it, position.board.length)) };
}

/** @param {number} margin */
const leadText = (margin) =>
  margin === 0 ? "level" : `${margin > 0 ? "Black" : "White"} by ${Math.abs(margin)}`;

/** @type {(area: BySide, rules: GoPosition["rules"], margin: number) => string} */
function areaText({ black, white }, { komi, scoring, handicap }, margin) {
  const isRepaid = scoring === "area" && handicap > 0;
  const given = isRepaid ? `, ${komi} komi and ${handicap} for the handicap` : ` and ${komi} komi`;
  return `Black ${black}, White ${white}${given}: ${leadText(margin)}.`;
}

/**
 * The server's count of a finished game. Of territory it gives only the margin.
 * @param {GoPosition} position
 */
export function resultText({ rules, status: { margin, area } }) {
  if (margin === undefined || !area) return "";
  if (rules.scoring !== "territory") return areaText(area, rules, margin);
  return `Territory, prisoners and ${rules.komi} komi: ${leadText(margin)}.`;
}

/**
 * The count of a game in progress, under rules that take no stone off.
 * @param {GoPosition} position
 */
export function standingText(position) {
  const owners = ownersIn(position);
  const [black, white] = ["X", "O"].map((side) => owners.filter((it) => it === side).length);
  return areaText({ black, white }, position.rules, black - white - position.rules.komi);
}

/**
 * @param {GoPosition} position
 * @param {string} side that took them
 */
export function prisonersText(position, side) {
  const taken = position.prisoners?.[side === "black" ? "black" : "white"] ?? 0;
  const [points, theirs] = [pointsOf(position), side === "black" ? "O" : "X"];
  const { length } = [...deadIn(position)].filter((at) => points[at] === theirs);
  return counted(taken, "prisoner") + (length > 0 ? ` + ${length} dead` : "");
}
