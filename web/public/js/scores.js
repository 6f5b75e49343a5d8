// Scores as people read them.

/** @import { Outcome, ScoreUnit } from "./types.js" */

export const WIN = 30_000;
const MAX_ESTIMATE = 20_000;

/** @param {number} score */
export const isDecided = (score) => Math.abs(score) > MAX_ESTIMATE;

/** @param {number} score */
const movesLeft = (score) => Math.ceil((WIN - Math.abs(score)) / 2);

/**
 * Short enough for a cell: `W3`, `L2`, `Draw`, `+0.35`.
 * @param {number} score
 * @param {ScoreUnit} unit
 * @param {Outcome | null} [outcome]
 */
export function shortScore(score, unit, outcome) {
  if (isDecided(score)) return `${score > 0 ? "W" : "L"}${movesLeft(score)}`;
  // A proof with no distance.
  if (Math.abs(score) === MAX_ESTIMATE && unit === "win_distance")
    return score > 0 ? "Win" : "Loss";
  if (outcome?.winner === null) return "Draw";
  const size = Math.abs(unit === "centipawns" ? score / 100 : score);
  const sign = score > 0 ? "+" : score < 0 ? "−" : "";
  return sign + size.toFixed(unit === "centipawns" ? 2 : Number.isInteger(size) ? 0 : 3);
}

/** @type {typeof shortScore} */
export function longScore(score, unit, outcome) {
  if (!isDecided(score)) return shortScore(score, unit, outcome);
  return `${score > 0 ? "Win" : "Loss"} in ${movesLeft(score)}`;
}
