// Asks for a game's review, and matches it to the moves.

/** @import { Entry, GradedMove, Review } from "../types.js" */
import { isSameMove } from "./journal.js";

/** @typedef {Review & {byEntry: (GradedMove | undefined)[]}} Grading */

/** Each further review takes this many times as long, up to the server's default cap. */
const [DEEPER, MAX_REVIEW_MS] = [4, 30_000];
const SLOW_REVIEW_MS = 5000;

/**
 * @param {(body: object) => Promise<Review>} ask
 * @param {Review | null} earlier one to go deeper than
 * @returns {Promise<Review>}
 */
export async function gradeMoves(ask, earlier) {
  const deeper = earlier && Math.max(1000, Math.ceil(DEEPER * earlier.elapsed_ms));
  const time_ms = deeper ? Math.min(deeper, MAX_REVIEW_MS) : undefined;
  const review = await ask({ time_ms }).catch((error) => {
    if (deeper || error.code !== "overloaded") throw error;
    // A slow server may not finish a short game's review in the default time.
    return ask({ time_ms: SLOW_REVIEW_MS });
  });
  // The page shows no lines, and they would take up much of the browser's storage.
  const moves = review.moves.map((move) => ({ ...move, best_line: [], refutation: [] }));
  return { ...review, moves };
}

/**
 * @param {Review} review
 * @param {Entry[]} entries
 * @returns {Grading}
 */
export function matchToMoves(review, entries) {
  // A review leaves out the moves that nobody chose.
  const left = [...review.moves];
  const byEntry = entries.map(({ side, move }) =>
    side === left[0]?.side && isSameMove(move, left[0].move) ? left.shift() : undefined,
  );
  return { ...review, byEntry };
}
