// A large game with no `evaluate`. The engine plays it by its network, or without that by playouts.
// Nine cells, or nine boards, are the bits of one number. A move is 9 × board + cell.

/**
 * @typedef {object} State
 * @property {number[]} marks the cells of X on each board, and then those of O
 * @property {number[]} won the boards of X and of O
 * @property {number} open the boards that are neither won nor full
 * @property {number} allowed the boards that the mover may play on
 * @property {number} turn
 */

const NINE = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const ALL = 0o777;
const LINES = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/** @param {number} bits */
function hasLine(bits) {
  for (let n = 0; n < 8; n++) if ((bits & LINES[n]) === LINES[n]) return true;
  return false;
}

/** Swaps 9 × board + cell for 9 × row + column, either way. @param {number} n */
const transposed = (n) => n + 6 * ((Math.floor(n / 3) % 3) - (Math.floor(n / 9) % 3));

/** The side that has the `n`th bit, if either has. @param {number[]} bits @param {number} n */
const ownerOf = (bits, n) => [0, 1].find((side) => (bits[side] >> n) & 1);

/** @type {import("./game").Game<State, number>} */
export default {
  title: "Ultimate tic-tac-toe",
  description: "Win three small boards in a row. The cell you take sends your rival to that board.",
  sides: ["X", "O"],
  repetition: false,

  start: () => ({ marks: Array(18).fill(0), won: [0, 0], open: ALL, allowed: ALL, turn: 0 }),
  toMove: (s) => s.turn,
  moves({ marks, allowed }) {
    const moves = [];
    for (let board = 0; allowed > 0; board++, allowed >>= 1) {
      let free = allowed & 1 ? ALL ^ marks[board] ^ marks[9 + board] : 0;
      for (let move = 9 * board; free > 0; move++, free >>= 1) if (free & 1) moves.push(move);
    }
    return moves;
  },
  play({ marks, won, open, turn }, move) {
    const cell = 1 << (move % 9);
    const board = (move / 9) | 0;
    const own = marks[9 * turn + board] | cell;
    marks = marks.with(9 * turn + board, own);
    const wins = hasLine(own);
    if (wins) won = won.with(turn, won[turn] | (1 << board));
    if (wins || (marks[board] | marks[9 + board]) === ALL) open ^= 1 << board;
    if (wins && hasLine(won[turn])) open = 0;
    return { marks, won, open, allowed: open & cell || open, turn: 1 - turn };
  },
  result: (s) => (s.open > 0 ? null : hasLine(s.won[0]) ? 1 : hasLine(s.won[1]) ? -1 : 0),

  name: (_, move) => "abcdefghi"[transposed(move) % 9] + (Math.floor(transposed(move) / 9) + 1),
  view({ marks, won }) {
    /** @param {number} move */
    function cell(move) {
      const side = ownerOf(
        [marks[Math.floor(move / 9)], marks[9 + Math.floor(move / 9)]],
        move % 9,
      );
      return side === undefined ? "" : { text: "XO"[side], side };
    }
    const [x, o] = [0, 1].map((side) => NINE.filter((n) => ownerOf(won, n) === side).length);
    return {
      rows: NINE.map((row) => NINE.map((column) => cell(transposed(9 * row + column)))),
      labels: { rows: [..."123456789"], columns: [..."abcdefghi"] },
      regions: NINE.map((board) => {
        const [row, column] = [board - (board % 3), 3 * (board % 3)];
        const side = ownerOf(won, board);
        const text = side === undefined ? "" : "XO"[side];
        return { from: [row, column], to: [row + 2, column + 2], side, text };
      }),
      taken: [x, o].map((boards) => `${boards} won`),
      caption: `Boards: X ${x}, O ${o}. Win three in a row. Your cell picks your rival's board.`,
      ending: won.some(hasLine) ? "Three boards are in a row." : "No board is left to play on.",
    };
  },
  cells: (_, move) => [[Math.floor(transposed(move) / 9), transposed(move) % 9]],
};
