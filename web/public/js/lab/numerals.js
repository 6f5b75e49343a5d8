// Values as the lab writes them.

import { counted } from "../dom.js";
import { isDecided, WIN } from "../scores.js";

/** More digits than a double is sure of would show the noise of its arithmetic. */
const SURE_DIGITS = 15;
const [MAX_DECIMAL_DIGITS, CUT_DIGITS] = [10, 5];

/**
 * Exact, unless it ends in an ellipsis.
 * @param {number} value
 */
export function numeral(value) {
  const clean = Number.isInteger(value) ? value : Number(value.toPrecision(SURE_DIGITS));
  const isShort =
    Number.isInteger(clean) || Number(clean.toPrecision(MAX_DECIMAL_DIGITS)) === clean;
  const digits = Math.max(CUT_DIGITS, Math.ceil(Math.log10(Math.abs(clean))) + 2);
  const text = isShort ? String(clean) : `${Number(clean.toPrecision(digits))}…`;
  return text.replace("Infinity", "∞").replaceAll("-", "−");
}

/** @param {number[]} values one for each player */
export const tuple = (values) => `(${values.map(numeral).join(", ")})`;

/**
 * What a game's score stands for, if it is a win or a loss.
 * @param {number} value for MAX
 */
export function meaning(value) {
  if (!isDecided(value)) return "";
  const plies = WIN - Math.abs(value);
  const sum = value > 0 ? `${WIN} − ${plies}` : `−${WIN} + ${plies}`;
  const when = `${counted(plies, "ply", "plies")} from the root`;
  return ` ${numeral(value)} is ${sum}: ${value > 0 ? "MAX" : "MIN"} wins ${when}.`;
}
