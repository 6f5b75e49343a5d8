// The chess pieces, each drawn in a square of 100 by 100.

import { svg } from "../dom.js";

const BASE = "M25 87v-5q0-6 6-6h38q6 0 6 6v5z";

/** @type {(x: number, y: number, radius: number) => string} */
const ball = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/**
 * By FEN letter: the filled parts from back to front, and the lines on them.
 * @type {Record<string, {name: string, parts: string[], lines?: string}>}
 */
const PIECES = {
  p: {
    name: "pawn",
    parts: [
      "M35 76q9-10 9-25h12q0 15 9 25z",
      ball(50, 34, 12),
      "M40 45h20a3.5 3.5 0 0 1 0 7H40a3.5 3.5 0 0 1 0-7z",
    ],
  },
  r: {
    name: "rook",
    parts: ["M33 76l4-35h26l4 35z", "M29 18h10v8h6v-8h10v8h6v-8h10v16l-7 7H36l-7-7z"],
    lines: "M39 41h22",
  },
  n: {
    name: "knight",
    parts: [
      "M32 76q0-12 10-19q6-5 7-12q-5 5-12 6l-7 7q-4 2-8-1q-4-3-3-8l12-20q3-5 9-7l2-11l9 9q26 6 21 56z",
    ],
    lines: `${ball(39, 33, 1.2)}M24 51l1-1M56 28q11 11 9 38`,
  },
  b: {
    name: "bishop",
    parts: [
      "M36 76q7-6 7-15h14q0 9 7 15z",
      "M50 20q-18 14-17 27q1 7 7 11h20q6-4 7-11q1-13-17-27z",
      ball(50, 16, 5),
      "M38 57h24a3.5 3.5 0 0 1 0 7H38a3.5 3.5 0 0 1 0-7z",
    ],
    lines: "M57 33l-8 13",
  },
  q: {
    name: "queen",
    parts: [
      "M31 76l-1-9l-14-35l17 19l-1-29l12 26l6-31l6 31l12-26l-1 29l17-19l-14 35l-1 9z",
      ball(16, 30, 4.5) +
        ball(32, 20, 4.5) +
        ball(50, 15, 4.5) +
        ball(68, 20, 4.5) +
        ball(84, 30, 4.5),
    ],
    lines: "M35 66q15-4 30 0",
  },
  k: {
    name: "king",
    parts: [
      "M47 8h6v6h6v6h-6v12h-6V20h-6v-6h6z",
      "M50 29q-10 2-9 14l9 17l9-17q1-12-9-14z",
      "M31 76v-9q-16-12-12-23q4-9 15-7q11 3 16 16q5-13 16-16q11-2 15 7q4 11-12 23v9z",
    ],
    lines: "M36 67q14-4 28 0M50 55v9",
  },
};

/** @param {string} letter upper case for white */
export const colourOf = (letter) => (letter === letter.toUpperCase() ? "white" : "black");

/** @param {string} letter */
export const pieceName = (letter) => `${colourOf(letter)} ${PIECES[letter.toLowerCase()].name}`;

/**
 * @param {string} letter
 * @param {import("./types.js").Point} middle
 */
export function piece(letter, { x, y }) {
  const { parts, lines } = PIECES[letter.toLowerCase()];
  return svg(
    "g",
    { class: `piece ${colourOf(letter)}`, transform: `translate(${x - 50} ${y - 50})` },
    ...[...parts, BASE].map((d) => svg("path", { d })),
    lines && svg("path", { class: "engraving", d: lines }),
  );
}
