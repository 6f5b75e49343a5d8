// Scores as people read them.

/** @import { Outcome, ScoreUnit } from "./types.js" */

export const WIN = 30_000;
const MAX_ESTIMATE = 20_000;
/** An estimate is this times atanh of the mean result. */
const ESTIMATE_SCALE = 400;

/** @param {number} score */
export const isDecided = (score) => Math.abs(score) > MAX_ESTIMATE;

/** @param {number} score */
const movesLeft = (score) => Math.ceil((WIN - Math.abs(score)) / 2);

/**
 * Only a proof is certain, so it stays short of 0 and 100.
 * @param {number} score
 */
const percentToWin = (score) =>
  Math.min(99, Math.max(1, Math.round(50 + 50 * Math.tanh(score / ESTIMATE_SCALE))));

/**
 * Short enough for a cell: `W3`, `L2`, `Draw`, `+0.35`, `62%`.
 * @param {number} score
 * @param {ScoreUnit} unit
 * @param {Outcome | null} [outcome]
 */
export function shortScore(score, unit, outcome) {
  if (isDecided(score)) return `${score > 0 ? "W" : "L"}${movesLeft(score)}`;
  // A proof with no distance.
  if (Math.abs(score) === MAX_ESTIMATE && ["win_distance", "win_chance"].includes(unit))
    return score > 0 ? "Win" : "Loss";
  if (outcome?.winner === null) return "Draw";
  if (unit === "win_chance") return `${percentToWin(score)}%`;
  const size = Math.abs(unit === "centipawns" ? score / 100 : score);
  const sign = score > 0 ? "+" : score < 0 ? "−" : "";
  return sign + size.toFixed(unit === "centipawns" ? 2 : Number.isInteger(size) ? 0 : 3);
}

/** @type {typeof shortScore} */
export function longScore(score, unit, outcome) {
  if (isDecided(score)) return `${score > 0 ? "Win" : "Loss"} in ${movesLeft(score)}`;
  return shortScore(score, unit, outcome).replace("%", "% to win");
}
