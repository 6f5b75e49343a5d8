// Tells what kind of text was pasted. The server does the reading.

/** @type {[RegExp, string, string][]} what marks a format, its game, and the field that takes it */
const FORMATS = [
  [/^\s*\[(Event|Site|Date|White|Black|Result|FEN|SetUp)\s+["“]/m, "chess", "pgn"],
  [/^\d+\.+\s*([a-h][1-8x]|[NBRQK][a-hx1-8]|O-O)/, "chess", "pgn"],
  [/\(\s*;\s*[A-Z]+\s*\[/, "go", "sgf"],
  [/XGID=|Position ID\s*:|^[\w+/]{14}:[\w+/]{12}$|^[-a-oA-O]{26}:-?\d/, "backgammon", "board"],
  [/^\s*\d+\)\s+[1-6]{2}:/m, "backgammon", "mat"],
  [/([pnbrqk1-8]{1,8}\/){7}[pnbrqk1-8]{1,8}/i, "chess", "board"],
];
const REQUEST_FIELDS = ["game", "rules", "moves", "board", "fen", "pgn", "sgf", "mat", "sequence"];

/**
 * @param {string} pasted
 * @param {string} game the one on the table, for text that names no other
 * @returns {Record<string, unknown>[]} requests for a session, the likeliest first
 */
export function readPasted(pasted, game) {
  const text = pasted.trim();
  if (!text) throw new Error("there is nothing to open; paste a game, or choose a file");
  if (/^(\{\s*"|\[\s*[-\d["])/.test(text)) {
    const value = readJson(text);
    const asBoard = { game, board: value };
    if (Array.isArray(value)) return [asBoard, { game, moves: value }];
    // A script's state may have a field with the name of a request's.
    return REQUEST_FIELDS.some((field) => field in value)
      ? [{ game, ...value }, asBoard]
      : [asBoard];
  }
  const format = FORMATS.find(([mark]) => mark.test(text));
  if (format) {
    const reading = { game: format[1], [format[2]]: text };
    // These bring their cube and score only to a game that has a cube.
    return format[1] === "backgammon"
      ? [{ ...reading, rules: { cube: true } }, reading]
      : [reading];
  }
  if (game === "connect-four" && /^\d+$/.test(text)) return [{ game, sequence: text }];
  const [asBoard, asMoves] = [
    { game, board: text },
    { game, moves: text },
  ];
  return /\d/.test(text) ? [asMoves, asBoard] : [asBoard, asMoves];
}

/** @param {string} text */
function readJson(text) {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`this begins like a record, but is not JSON (${cause})`, { cause });
  }
}
