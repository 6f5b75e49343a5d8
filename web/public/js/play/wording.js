// The game in words.

/** @import { Entry, Move } from "../types.js" */
/** @import { Match } from "./match.js" */
/** @import { Saved } from "./saved.js" */
/** @import { Player } from "./seating.js" */
import { isTransient } from "../api.js";
import { capitalised } from "../dom.js";
import { longScore } from "../scores.js";
import { asOpened } from "./saved.js";
import { CHANCE, isEngine } from "./seating.js";

const MAX_RECAP = 12;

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
  timeout: "on time",
  rules: "",
};

/** @type {Record<string, string | undefined>} */
const OUTAGES = {
  store_unavailable: "cannot reach its store of games",
  too_many_sessions: "is full",
  rate_limited: "is busy",
};

/**
 * @param {Pick<Match, "board">} match
 * @param {string} side
 */
export const sideName = ({ board }, side) => capitalised(board.sideNames?.[side] ?? side);

/** @param {Player} player */
export const playerName = (player) => (isEngine(player) ? `Engine ${player}` : capitalised(player));

/**
 * Who had a seat. An opened game has its own players, or else nobody in particular.
 * @param {{journal: {saved: Saved}, seats: Match["seats"]}} match
 * @param {string} side
 */
export function occupantOf({ journal: { saved }, seats }, side) {
  const player = seats.find((seat) => seat.side === side)?.player ?? "you";
  if (isEngine(player) && !asOpened(saved)?.names?.[side]) return playerName(player);
  if (saved.table?.side === null) return "";
  return saved.origin?.names?.[side] ?? (asOpened(saved)?.isFinished ? "" : playerName(player));
}

/**
 * @param {Match} match
 * @param {Move} move
 * @param {unknown} detail
 */
export const moveName = ({ board, session }, move, detail) =>
  board.moveName(move, detail, session.position);

/** @type {(match: Match, move: Move) => boolean} */
const isConcealed = ({ journal }, move) => move === null && !!journal.saved.isHidden;

/**
 * @param {Match} match
 * @param {Entry} entry
 */
export function entryName(match, { move, move_detail, dice, name }) {
  if (isConcealed(match, move)) return "unseen";
  return (dice ? `${dice.join("")}: ` : "") + (name ?? moveName(match, move, move_detail));
}

/**
 * @param {Match} match
 * @param {number} index
 */
export const moveNumber = ({ board, journal }, index) =>
  board.moveNumber?.(index, journal.saved.record) ?? `${index + 1}.`;

/** @type {(match: Match, entry: Entry) => boolean} */
export const isRoll = ({ board, session }, { side, move }) =>
  side === CHANCE && typeof move === "number" && !!board.showsDie?.(session.position);

/**
 * @param {Match} match
 * @param {Entry} entry
 */
function told(match, entry) {
  if (isConcealed(match, entry.move)) {
    return entry.side === CHANCE ? "" : `${sideName(match, entry.side)} moved unseen.`;
  }
  const name = entryName(match, entry);
  if (entry.side === CHANCE) {
    const verb = isRoll(match, entry) ? "Rolled" : "Luck gave";
    return joined(`${verb} ${name}.`, match.board.tell?.(entry));
  }
  const deed = match.board.tell?.(entry) ?? (name === "pass" ? "passed" : `played ${name}`);
  return `${match.sides.length === 1 ? "You" : sideName(match, entry.side)} ${deed}.`;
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
  const recorded = recordedResult(match, match.journal.saved);
  if (position.to_move === null) {
    const isCounted = position.status.reason === "passes";
    return joined(ending(match), match.board.tally?.(position), isCounted && recorded);
  }
  if (recorded && frame.draft) return joined(news, recorded);
  if (unconfirmed)
    return `The server did not confirm ${entryName(match, unconfirmed)}. ${turn(match)}`;
  return joined(news, turn(match)) || "…";
}

/** @param {Match} match */
function turn(match) {
  const { busyWith, frame, ownSides } = match;
  const { to_move, dice } = frame.position;
  const player = match.playerOf(to_move);
  const isThinking = busyWith === "moves" || (frame.draft && !match.mustAskEngine);
  if (busyWith === "engine-move" || (isEngine(player) && isThinking)) {
    return "The engine is thinking…";
  }
  // More moves follow this one, be they only forced passes.
  if (!frame.draft || to_move === null) return "";
  if (isEngine(player)) return "The engine is to move.";
  const [mover, roll] = [sideName(match, to_move), dice ? `, with ${dice.join(" and ")}` : ""];
  if (player !== "you" || ownSides.length > 1) return `${mover} to move${roll}.`;
  if (match.sides.length === 1) return "Your move.";
  if (!frame.last) return `Your move, as ${mover}${roll}.`;
  return frame.last.side === to_move && !dice ? "Your move again." : `Your move${roll}.`;
}

/** @param {Match} match */
const ending = (match) => resultText(match, match.frame.position.status);

/**
 * @param {Pick<Match, "board" | "seats">} match
 * @param {import("../types.js").Status} status of a finished game
 */
export function resultText(match, { winner, winners = winner ? [winner] : [], reason }) {
  const { seats } = match;
  const cause = reason && (REASONS[reason] ?? `by ${reason.replaceAll("_", " ")}`);
  const how = cause ? ` ${cause}` : "";
  if (winners.length === 0) return seats.length > 1 ? `A draw${how}.` : `The game is lost${how}.`;
  const names = winners.map((side) => sideName(match, side));
  if (names.length > 1) return `${new Intl.ListFormat("en").format(names)} win${how}.`;
  const own = seats.filter(({ player }) => player === "you");
  const player = seats.find(({ side }) => side === winners[0])?.player;
  if (own.length === 1 && player === "you") return `You win${how}!`;
  const isDuel = own.length === 1 && seats.length === 2 && isEngine(player);
  return `${isDuel ? "The engine" : names[0]} wins${how}.`;
}

/**
 * The result that an opened game came with, such as a resignation or an agreed draw.
 * @param {Pick<Match, "board">} match
 * @param {Saved} saved
 */
export function recordedResult(match, saved) {
  const { result, names } = asOpened(saved) ?? {};
  if (!result) return undefined;
  const { winner, text } = result;
  const outcome = winner ? `${names?.[winner] ?? sideName(match, winner)} won` : "a draw";
  return `As recorded, ${outcome} (${text}).`;
}

/**
 * A review's sentence, which has the API's names for sides and numbered moves, in the board's.
 * @param {Match} match
 * @param {string} sentence
 */
function reworded(match, sentence) {
  const { style, sideNames = {} } = match.board;
  if (style === "script") return sentence;
  return sentence
    .replace(/\b(?:cell|column) (\d+)/g, (_, move) => moveName(match, Number(move), undefined))
    .replace(/\b[XO]\b/g, (side) => (side in sideNames ? sideName(match, side) : side));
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
  const explanation = reworded(match, graded.explanation);
  // Its scores are within the search's own error, so they would mislead.
  if (graded.grade === "unclear") return `Unclear. ${explanation}`;
  const score = (/** @type {number} */ value) => longScore(value, match.scoreUnit);
  const best = graded.grade === "best" ? "" : `, against ${score(graded.best_score)}`;
  return `${capitalised(graded.grade)} (${score(graded.score)}${best}). ${explanation}`;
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
    // Several unseen moves of one side are told once.
    .filter(
      ({ side, move }, at, all) =>
        !(isConcealed(match, move) && all[at - 1]?.side === side && all[at - 1].move === null),
    )
    .slice(-MAX_RECAP);
  return run.length > (match.isOver ? 0 : 1) ? joined(...run.map((it) => told(match, it))) : "";
}
