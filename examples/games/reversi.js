// A game that is won by a margin. Its `evaluate` lets the engine use alpha-beta.
// Black's discs are 1 and white's are -1. A move is 8 × row + column, or "pass".

/** @typedef {{board: number[], turn: number}} State */

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];
const STEPS = [-9, -8, -7, -1, 1, 7, 8, 9];

// What a disc is worth before the end, in tenths: much in a corner, and less than nothing beside one.
const QUARTER = [
  [120, -20, 12, 6],
  [-20, -45, -4, -3],
  [12, -4, 3, 1],
  [6, -3, 1, 1],
];
const WORTH = EIGHT.flatMap((row) =>
  EIGHT.map((column) => QUARTER[Math.min(row, 7 - row)][Math.min(column, 7 - column)]),
);
const CORNERS = [
  [0, 1, 8, 9],
  [7, 6, 15, 14],
  [56, 57, 48, 49],
  [63, 62, 55, 54],
];

/** How many discs `own` would flip from a square, in the direction of `step`. */
function flips(
  /** @type {number[]} */ board,
  /** @type {number} */ square,
  /** @type {number} */ step,
  /** @type {number} */ own,
) {
  for (let count = 0, to = square + step; ; count++, square = to, to += step) {
    // A step that changes the column by more than one has left the board at its side.
    if (((to & 7) - (square & 7) + 1) >>> 0 > 2) return 0;
    if (board[to] !== -own) return board[to] === own ? count : 0;
  }
}

/** The first `most` squares that `own` may take. @param {number[]} board @param {number} own */
function placements(board, own, most = 64) {
  const found = [];
  const other = -own;
  for (let square = board.indexOf(0); square >= 0; square = board.indexOf(0, square + 1)) {
    for (let n = 0; n < 8; n++) {
      if (board[square + STEPS[n]] === other && flips(board, square, STEPS[n], own) > 0) {
        if (found.push(square) === most) return found;
        break;
      }
    }
  }
  return found;
}

/** @type {import("./game").Game<State, number | "pass">} */
export default {
  title: "Reversi",
  description: "Outflank your rival's discs to flip them. The side with more at the end wins.",
  sides: ["black", "white"],
  margin: true,

  start: () => ({
    board: Object.assign(Array(64).fill(0), { 27: -1, 28: 1, 35: 1, 36: -1 }),
    turn: 0,
  }),
  toMove: (s) => s.turn,
  moves(s) {
    const squares = placements(s.board, 1 - 2 * s.turn);
    return squares.length > 0 ? squares : ["pass"];
  },
  play({ board, turn }, square) {
    if (square === "pass") return { board, turn: 1 - turn };
    const own = 1 - 2 * turn;
    const next = board.with(square, own);
    for (let n = 0; n < 8; n++) {
      const step = STEPS[n];
      if (board[square + step] !== -own) continue;
      for (let far = flips(board, square, step, own); far > 0; far--) next[square + far * step] = own;
    }
    return { board: next, turn: 1 - turn };
  },
  result({ board }) {
    if (placements(board, 1, 1).length > 0 || placements(board, -1, 1).length > 0) return null;
    return board.reduce((sum, disc) => sum + disc);
  },

  evaluate({ board }) {
    let sum = 0;
    for (let square = 0; square < 64; square++) sum += board[square] * WORTH[square];
    // Once a corner is taken, the squares beside it are no danger.
    for (const [corner, ...beside] of CORNERS.filter((squares) => board[squares[0]] !== 0)) {
      for (const square of beside) sum += 10 * board[corner] - board[square] * WORTH[square];
    }
    return (sum + 8 * (placements(board, 1).length - placements(board, -1).length)) / 8;
  },
  check(s) {
    const isBoard = s.board?.length === 64 && s.board.every((disc) => [1, 0, -1].includes(disc));
    if (!isBoard) return "board must be 64 squares: 1 for black, -1 for white and 0 for none";
    if (s.turn !== 0 && s.turn !== 1) return "turn must be 0 or 1";
  },
  view: (s) => EIGHT.map((row) => EIGHT.map((n) => ["○", "", "●"][s.board[8 * row + n] + 1])),
  cells: (_, square) => (square === "pass" ? [] : [[square >> 3, square & 7]]),
};
