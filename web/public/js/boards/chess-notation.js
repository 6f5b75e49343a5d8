// What the page reads from FEN and PGN.

import { range } from "../dom.js";
import { colourOf } from "./chess-pieces.js";

const FILES = "abcdefgh";
export const SQUARES = range(64).map((index) => FILES[index % 8] + (8 - Math.floor(index / 8)));

/**
 * The letter of the piece on each occupied square.
 * @param {string} fen
 */
export function readPieces(fen) {
  const [placement] = fen.split(" ");
  const cells = placement.replaceAll("/", "").replace(/\d/g, (gap) => " ".repeat(Number(gap)));
  return new Map(
    [...cells].flatMap((letter, at) => (letter === " " ? [] : [[SQUARES[at], letter]])),
  );
}

/**
 * The square of the mover's king, if it is in check. Only a move's SAN would tell of that, and a
 * game may start from a check.
 * @param {string} fen
 */
export function checkedKing(fen) {
  const [pieces, isWhite] = [readPieces(fen), fen.split(" ")[1] === "w"];
  const [king] = [...pieces].find(([, letter]) => letter === (isWhite ? "K" : "k")) ?? [];
  if (!king) return undefined;
  const [file, rank] = [FILES.indexOf(king[0]), Number(king[1])];
  const givesCheck = (/** @type {[string, string]} */ [square, letter]) => {
    if ((colourOf(letter) === "white") === isWhite) return false;
    const [x, y] = [FILES.indexOf(square[0]) - file, Number(square[1]) - rank];
    const kind = letter.toLowerCase();
    if (kind === "p") return Math.abs(x) === 1 && y === (isWhite ? 1 : -1);
    if (kind === "n") return Math.abs(x * y) === 2;
    const sliders = x * y === 0 ? "rq" : Math.abs(x) === Math.abs(y) ? "bq" : "";
    const between = range(Math.max(Math.abs(x), Math.abs(y))).slice(1);
    const isEmpty = (/** @type {number} */ step) =>
      !pieces.has(FILES[file + step * Math.sign(x)] + (rank + step * Math.sign(y)));
    return sliders.includes(kind) && between.every(isEmpty);
  };
  return [...pieces].some(givesCheck) ? king : undefined;
}

/** @type {[letter: string, figure: string, pawns: number][]} */
const MATERIAL = [
  ["q", "♛", 9],
  ["r", "♜", 5],
  ["b", "♝", 3],
  ["n", "♞", 3],
  ["p", "♟\uFE0E", 1],
];

/**
 * The pieces that a side has more of, and what it leads by. Unlike a list of captures, that holds
 * after a promotion and from any start.
 * @param {string} fen
 * @param {string} side
 */
export function materialLead(fen, side) {
  const letters = [...readPieces(fen).values()];
  let [figures, lead] = ["", 0];
  for (const [kind, figure, pawns] of MATERIAL) {
    const all = letters.filter((letter) => letter.toLowerCase() === kind);
    const more = 2 * all.filter((letter) => colourOf(letter) === side).length - all.length;
    figures += figure.repeat(Math.max(0, more));
    lead += more * pawns;
  }
  return lead > 0 ? `${figures} +${lead}` : figures;
}

/**
 * `12.` for white's move, and `12…` for black's.
 * @param {number} index
 * @param {{board?: string}} start a guest with no API key has none, but a table begins at move 1
 */
export function moveNumber(index, { board = "- w - - 0 1" }) {
  const fields = board.split(" ");
  const ply = index + (fields[1] === "b" ? 1 : 0);
  return `${Number(fields[5]) + Math.floor(ply / 2)}${ply % 2 ? "…" : "."}`;
}

/** @param {string} pgn as the server writes it */
export const readSan = (pgn) =>
  pgn
    .replace(/^\[.*$|\{[^}]*\}/gm, "")
    .split(/[\s.]+/)
    .filter((token) => /^[a-zA-Z]/.test(token));
