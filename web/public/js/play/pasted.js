// Tells what kind of text was pasted. The server does the reading.

import { readJson } from "../json.js";
import { readLink } from "./links.js";

/** @typedef {Record<string, unknown>} Reading a request for a session */
/** @typedef {{game: string, sides: string[], rules: Record<string, unknown>}} Table what is being played */

const FEN = /([pnbrqk1-8]{1,8}\/){7}[pnbrqk1-8]{1,8}/i;
const CHESS960_START = /\b(?!rnbqkbnr)[nbrqk]{8}\/p{8}\/8\/8\/8\/8\/P{8}\/[NBRQK]{8}/;
const CHESS_MOVE = /[a-h][1-8x]|[NBRQK♔-♟][a-hx1-8]|O-O/u;
const NUMBERED_MOVE = new RegExp(String.raw`^(\{[^}]*\}\s*)?\d+\.+\s*(${CHESS_MOVE.source})`, "mu");
/** Lines such as "My game from Sunday:". */
const PREAMBLE = /^(\p{L}([^\n\d]*|.*:)\s*\n)+/u;
const REQUEST_FIELDS = ["game", "rules", "moves", "board", "fen", "pgn", "sgf", "mat", "sequence"];

/** @type {[RegExp, (text: string, table: Table) => Reading[]][]} what marks a format, and how it is read */
const FORMATS = [
  [/^(\{\s*["“]|\[\s*[-\d["“])/, asJson],
  [/^https?:\/\/\S+$/, asLink],
  [/^\s*\[(Event|Site|Date|White|Black|Result|FEN|SetUp)\s+["“]/m, asPgn],
  [/^(?!\d+\.)[^]*\(\s*;\s*[A-Z]+\s*\[/, (sgf) => [{ game: "go", sgf }]],
  [
    /XGID=|Position ID\s*:|^[-a-o]{26}:-?\d|^(GNUBGID\s+)?[\w+/]{14}(:[\w+/]{12})?$/i,
    (text, table) => [
      ...withCube({ board: text.replace(/^GNUBGID\s+/i, "") }),
      ...asOwn(text, table),
    ],
  ],
  [/^\s*\d+\)\s+[1-6]{2}:/m, (mat) => withCube({ mat })],
  // Gomoku and Go name their points as chess names its pawn moves.
  [NUMBERED_MOVE, (text, table) => [...asPgn(text), ...asOwn(text, table)]],
  [FEN, asFen],
  [CHESS_MOVE, (text, table) => [...asOwn(text, table), ...asPgn(text)]],
];

/**
 * @param {string} pasted
 * @param {Table} table for text that names no other game
 * @returns {Reading[]} the likeliest first
 */
export function readPasted(pasted, table) {
  // Chat programs fence text, and mail quotes it.
  const text = pasted.replace(/^ *```\w* *$|^(> ?)+/gm, "").trim();
  if (!text) throw new Error("there is nothing to open; paste a game, or choose a file");
  // The board numbers its columns from 1, and a request's `moves` from 0.
  if (table.game === "connect-four" && /^[1-9][1-9\s,]*$/.test(text)) {
    return [{ game: table.game, sequence: text.replace(/\D/g, "") }];
  }
  const read = FORMATS.find(([mark]) => mark.test(text))?.[1] ?? asOwn;
  return read(text, table);
}

/** @type {(text: string, table: Table) => Reading[]} */
function asJson(text, { game }) {
  const value = readJson(text, (fault) => `this begins like a record, but is not JSON (${fault})`);
  const asBoard = { game, board: value };
  if (Array.isArray(value)) return [asBoard, { game, moves: value }];
  // A script's state may have a field with the name of a request's.
  return REQUEST_FIELDS.some((field) => field in value) ? [{ game, ...value }, asBoard] : [asBoard];
}

/**
 * One of this page's, or a chess site's with a FEN in it. Nothing is fetched.
 * @type {(link: string, table: Table) => Reading[]}
 */
function asLink(link, table) {
  const [, code] = /#position=([\w-]+)/.exec(link) ?? [];
  if (code) return [readLink(code)];
  const plain = link.replace(/%2F/gi, "/").replace(/%20|[+_]/g, " ");
  const [, fen] = new RegExp(`[/=](${FEN.source}(?!/)[\\w -]*)`, "i").exec(plain) ?? [];
  if (!fen) throw new Error("this link holds no position; export the game there, and paste that");
  return asFen(fen, table);
}

/** @param {string} text */
function asPgn(text) {
  return [{ game: "chess", pgn: text.replace(PREAMBLE, "") }];
}

/** @type {(board: string, table: Table) => Reading[]} */
function asFen(board, { rules }) {
  const isBare = board.replace(FEN, "") === "";
  const standard = { game: "chess", board: isBare ? `${board} w` : board };
  const chess960 = { ...standard, rules: { chess960: true } };
  return rules.chess960 || CHESS960_START.test(board) ? [chess960, standard] : [standard, chess960];
}

/**
 * Backgammon's formats bring their cube and score only to a game that has a cube.
 * @param {Reading} fields
 */
function withCube(fields) {
  const reading = { game: "backgammon", ...fields };
  return [{ ...reading, rules: { cube: true } }, reading];
}

/**
 * A board or moves of the game on the table. Where a board does not tell, the first side moves.
 * @type {(text: string, table: Table) => Reading[]}
 */
function asOwn(text, { game, sides, rules }) {
  const boards = [undefined, sides[0]].map((to_move) => ({ game, board: text, to_move }));
  const moves = [rules, undefined].map((rules) => ({ game, rules, moves: text }));
  return /\d/.test(text) ? [...moves, ...boards] : [...boards, ...moves];
}
