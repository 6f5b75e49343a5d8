// The game in words.

/** @import { Entry, GradedMove, Move } from "../types.js" */
/** @import { Match } from "./match.js" */
import { capitalised } from "../dom.js";
import { longScore } from "../scores.js";

/** @type {Record<string, string>} */
const REASONS = {
  line: "with a line",
  board_full: "on a full board",
  pits_empty: "on the count of seeds",
  fifty_moves: "by the fifty-move rule",
  borne_off: "by bearing off",
  gammon: "a gammon",
  backgammon: "a backgammon",
};

/**
 * @param {Match} match
 * @param {string} side
 */
export const sideName = ({ board }, side) => capitalised(board.sideNames?.[side] ?? side);

/**
 * @param {Match} match
 * @param {Move} move
 * @param {unknown} detail
 */
export const moveName = ({ board, session }, move, detail) =>
  board.moveName(move, detail, session.position);

/**
 * @param {Match} match
 * @param {Entry} entry
 */
export function entryName(match, { move, move_detail, dice }) {
  return (dice ? `${dice.join("")}: ` : "") + moveName(match, move, move_detail);
}

/** @param {Match} match */
export function statusText(match) {
  const { frame, session, question } = match;
  const { last, past, position } = frame;
  const told = last ? `${sideName(match, last.side)} played ${entryName(match, last)}. ` : "";
  if (past) return `Move ${past.index + 1}: ${told}${verdict(match, match.grades?.[past.index])}`;
  if (question) return question.route === "review" ? "Reviewing…" : "Scoring your moves…";
  if (position.to_move === null) return ending(match);
  if (position.to_move === session.engine.plays) {
    return told + (match.isBusy ? "The engine is thinking…" : "The engine is to move.");
  }
  const mover = sideName(match, position.to_move);
  const roll = position.dice ? `, with ${position.dice.join(" and ")}` : "";
  if (session.engine.plays === "none") return `${told}${mover} to move${roll}.`;
  if (!last) return `Your move, as ${mover}${roll}.`;
  return last.side === position.to_move ? "Your move again." : `${told}Your move${roll}.`;
}

/** @param {Match} match */
function ending(match) {
  const { winner, reason = "" } = match.frame.position.status;
  const how = REASONS[reason] ?? `by ${reason.replaceAll("_", " ")}`;
  const { plays } = match.session.engine;
  if (!winner) return `A draw ${how}.`;
  if (plays === "none") return `${sideName(match, winner)} wins ${how}.`;
  return winner === plays ? `The engine wins ${how}.` : `You win ${how}!`;
}

/**
 * @param {Match} match
 * @param {GradedMove} [graded]
 */
function verdict(match, graded) {
  if (!graded) return "";
  const score = (/** @type {number} */ value) => longScore(value, match.game.score_unit);
  const judged = `${capitalised(graded.grade)} (${score(graded.score)})`;
  if (graded.grade === "best") return `${judged}.`;
  const best = match.frame.past?.alternatives.find(({ move }) => move === graded.best_move);
  const name = moveName(match, graded.best_move, best?.detail);
  return `${judged}; best was ${name} (${score(graded.best_score)}).`;
}
