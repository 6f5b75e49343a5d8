// Backgammon in words, and in the files that other programs read.

/** @import { Entry, GameRecord, Position } from "../types.js" */
/** @import { Checkers, Detail } from "./backgammon-steps.js" */
import { capitalised, counted, range } from "../dom.js";
import { BAR, countsAfter, readSteps } from "./backgammon-steps.js";

const START = JSON.stringify({ 6: 5, 8: 3, 13: 5, 24: 2 });
const MAT_COLUMN = 28;
/** @type {Record<string, number | undefined>} */
const POINTS = { gammon: 2, backgammon: 3 };

/** @type {Record<string, string | undefined>} */
const DEEDS = { roll: "rolled", double: "doubled", take: "took the cube", drop: "dropped" };

/** @param {Entry<Detail>} entry */
export const tell = ({ move, dice }) =>
  move === "pass" ? `could not move with ${dice?.join(" and ")}` : DEEDS[String(move)];

/** @type {(position: Position<Checkers>, side: string) => string} */
export function pipCount({ board }, side) {
  const counts = countsAfter(board, side, [])[side];
  const pips = counts.reduce((sum, count, place) => sum + count * place, 0);
  return counted(pips, "pip");
}

/** @param {Record<string, any>} rules */
function matchScore({ match: { length, score, crawford } }) {
  const game = crawford ? " The Crawford game." : "";
  return `Match to ${length}: White ${score.white}, Black ${score.black}.${game}`;
}

/**
 * What the game is played for.
 * @param {Position<Checkers>} position
 */
export function stakes({ cube, rules, to_move }) {
  if (!cube || !to_move) return undefined;
  const held = cube.offered_by
    ? `${capitalised(cube.offered_by)} offers the cube at ${2 * cube.value}.`
    : cube.owner && `${capitalised(cube.owner)} has the cube at ${cube.value}.`;
  return [rules.match && matchScore(rules), held].filter(Boolean).join(" ");
}

/** @param {Position<Checkers>} position */
export function tally({ cube, rules, status: { points = 0, winner, next_rules } }) {
  if (!cube) return "";
  const after = next_rules
    ? matchScore(next_rules)
    : `${capitalised(winner ?? "")} wins the match.`;
  return `${counted(points, "point")}.${rules.match ? ` ${after}` : ""}`;
}

/**
 * The server gives one only for a game with the cube.
 * @param {Position<Checkers>} position
 */
function xgid({ board, to_move, dice = [0, 0] }) {
  const { white, black } = countsAfter(board, "white", []);
  const letter = (/** @type {number} */ code) => String.fromCharCode(code);
  const places = range(BAR + 1).map((place) => {
    if (place > 0 && white[place] > 0) return letter(64 + white[place]);
    return place < BAR && black[BAR - place] > 0 ? letter(96 + black[BAR - place]) : "-";
  });
  return `XGID=${places.join("")}:0:0:${to_move === "black" ? -1 : 1}:${dice.join("")}:0:0:0:0:10`;
}

/**
 * White is in the left column, and the bar and off are 25 and 0.
 * @param {GameRecord} record
 * @param {string} [date]
 */
function mat({ history, rules, status }, date) {
  const { length = 0, score = { white: 0, black: 0 } } = rules.match ?? {};
  let stake = 1;
  const entries = history.filter(({ move }) => move !== "roll");
  const cells = entries.map(({ move, dice }) => {
    if (move === "double") return ` Doubles => ${(stake *= 2)}`;
    if (!dice) return move === "take" ? " Takes" : " Drops";
    const steps = readSteps(String(move)).map(({ from, to }) => `${from}/${to}`);
    return `${dice.join("")}: ${steps.join(" ")}`;
  });
  if (entries[0]?.side === "black") cells.unshift("");
  /** @type {(left: string, right?: string) => string} */
  const pair = (left, right = "") => `${left.padEnd(MAT_COLUMN)} ${right}`.trimEnd();
  const rows = range(Math.ceil(cells.length / 2)).map(
    (row) => `${String(row + 1).padStart(3)}) ${pair(cells[2 * row], cells[2 * row + 1])}`,
  );
  const players = ` ${pair(`white : ${score.white}`, `    black : ${score.black}`)}`;
  const tags = date ? [`; [EventDate "${date.replaceAll("-", ".")}"]`, ""] : [];
  const lines = [...tags, ` ${length} point match`, "", " Game 1", players, ...rows];
  if (status?.winner) {
    const points = status.points ?? POINTS[status.reason ?? ""] ?? 1;
    const wins = ` Wins ${counted(points, "point")}${length && !status.next_rules ? " and the match" : ""}`;
    lines.push(`     ${status.winner === "white" ? wins : pair("", wins)}`);
  }
  return [...lines, ""].join("\n");
}

/** @type {import("./types.js").Format[]} */
export const FORMATS = [
  {
    title: "Match file",
    extension: "mat",
    suits: ({ board, cube, history }) =>
      history.length > 0 &&
      !cube?.owner &&
      Object.values(board).every((side) => JSON.stringify(side) === START),
    write: (record, _, { date }) => mat(record, date),
  },
  { title: "XGID", extension: "txt", write: (_, position) => position.xgid ?? xgid(position) },
];
