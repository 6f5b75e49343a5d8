// The game in words.

/** @import { Entry, Move } from "../types.js" */
/** @import { Match } from "./match.js" */
import { isTransient } from "../api.js";
import { capitalised } from "../dom.js";
import { longScore } from "../scores.js";
import { CHANCE, NOBODY } from "./match.js";

const MAX_RECAP = 8;

/** @type {Record<string, string>} */
const REASONS = {
  line: "with a line",
  board_full: "on a full board",
  pits_empty: "on the count of seeds",
  fifty_moves: "by the fifty-move rule",
  borne_off: "by bearing off",
  gammon: "a gammon",
  backgammon: "a backgammon",
  dropped: "as the double was dropped",
  passes: "on the count",
};

/** @type {Record<string, string | undefined>} */
const OUTAGES = {
  store_unavailable: "cannot reach its store of games",
  too_many_sessions: "is full",
  rate_limited: "is busy",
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
export function entryName(match, { move, move_detail, dice, name }) {
  return (dice ? `${dice.join("")}: ` : "") + (name ?? moveName(match, move, move_detail));
}

/**
 * @param {Match} match
 * @param {number} index
 */
export const moveNumber = ({ board, journal }, index) =>
  board.moveNumber?.(index, journal.saved.record) ?? `${index + 1}.`;

/**
 * @param {Match} match
 * @param {Entry} entry
 */
function told(match, entry) {
  if (entry.side === CHANCE) return `Luck gave ${entryName(match, entry)}.`;
  const deed = match.board.tell?.(entry) ?? `played ${entryName(match, entry)}`;
  return `${sideName(match, entry.side)} ${deed}.`;
}

/** @param {(string | false | undefined)[]} parts */
const joined = (...parts) => parts.filter(Boolean).join(" ");

/** @param {unknown} error why a game cannot be reached */
export function outageText(error) {
  if (!isTransient(error)) return "The game cannot go on for now.";
  const fault = OUTAGES[error.code ?? ""] ?? "is not answering";
  return `The server ${fault}. Your game will resume by itself.`;
}

/** @param {Match} match */
export function statusText(match) {
  const { frame, question, outage, unconfirmed } = match;
  const { last, past, position } = frame;
  if (outage) return outageText(outage);
  if (question) return question.route === "review" ? "Reviewing…" : "Scoring your moves…";
  const news = joined(last && told(match, last), match.board.alert?.(position));
  if (past !== undefined) return last ? `${moveNumber(match, past)} ${news}` : "The start.";
  if (position.to_move === null) return joined(ending(match), match.board.tally?.(position));
  if (unconfirmed)
    return `The server did not confirm ${entryName(match, unconfirmed)}. ${turn(match)}`;
  return joined(news, turn(match)) || "…";
}

/** @param {Match} match */
function turn(match) {
  const { busyWith, frame, session } = match;
  const { to_move, dice } = frame.position;
  const isEngines = to_move === session.engine.plays;
  if (busyWith === "engine-move" || (busyWith === "moves" && isEngines)) {
    return "The engine is thinking…";
  }
  // More moves follow this one, be they only forced passes.
  if (!frame.draft || to_move === null) return "";
  if (isEngines) return "The engine is to move.";
  const [mover, roll] = [sideName(match, to_move), dice ? `, with ${dice.join(" and ")}` : ""];
  if (session.engine.plays === NOBODY) return `${mover} to move${roll}.`;
  if (!frame.last) return `Your move, as ${mover}${roll}.`;
  return frame.last.side === to_move && !dice ? "Your move again." : `Your move${roll}.`;
}

/** @param {Match} match */
function ending(match) {
  const { winner, reason } = match.frame.position.status;
  const how = reason ? ` ${REASONS[reason] ?? `by ${reason.replaceAll("_", " ")}`}` : "";
  const { plays } = match.session.engine;
  if (!winner) return `A draw${how}.`;
  if (plays === NOBODY) return `${sideName(match, winner)} wins${how}.`;
  return winner === plays ? `The engine wins${how}.` : `You win${how}!`;
}

/**
 * The verdict on the move on show, or what the status has no room for.
 * @param {Match} match
 */
export function commentary(match) {
  const { past, draft } = match.frame;
  if (past === undefined) return draft ? recap(match) : "";
  const graded = match.review?.byEntry[past];
  if (!graded) return "";
  // Its scores are within the search's own error, so they would mislead.
  if (graded.grade === "unclear") return `Unclear. ${graded.explanation}`;
  const score = (/** @type {number} */ value) => longScore(value, match.scoreUnit);
  const best = graded.grade === "best" ? "" : `, against ${score(graded.best_score)}`;
  return `${capitalised(graded.grade)} (${score(graded.score)}${best}). ${graded.explanation}`;
}

/**
 * All that happened since the player's last choice, if that is more than a plain move and its reply.
 * @param {Match} match
 */
function recap(match) {
  const { lastChosen, board } = match;
  const run = match.journal.entries
    .filter((entry, at) => at > lastChosen || (at === lastChosen && board.tell?.(entry)))
    .filter((entry) => !board.isSilent?.(entry))
    .slice(-MAX_RECAP);
  return run.length > (match.isOver ? 0 : 1) ? joined(...run.map((it) => told(match, it))) : "";
}
