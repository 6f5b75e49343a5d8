// English draughts. A move is the squares that a piece visits, by their usual numbers from 1 to 32,
// so [11, 15] is a step and [9, 18, 27] a double jump. Black's men are 1, its kings 2, white's -1 and -2.

/** @typedef {{board: number[], turn: number, quiet: number, patience: number}} State */

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];

/** The row and the column of a square. @param {number} square */
function place(square) {
  const row = (square - 1) >> 2;
  return [row, 2 * ((square - 1) % 4) + 1 - (row % 2)];
}

/** The dark square there, or 0. @param {number} row @param {number} column */
const squareAt = (row, column) =>
  (row | column) >> 3 || (row + column) % 2 === 0 ? 0 : 4 * row + (column >> 1) + 1;

/** The next square from each, on the two diagonals that go down and the two that go up. */
const NEXT = [-1, 1, -1, 1].map((across, diagonal) =>
  Array.from({ length: 33 }, (_, square) => {
    const [row, column] = place(square);
    return square && squareAt(row + (diagonal < 2 ? 1 : -1), column + across);
  }),
);

/**
 * Adds to `jumps` each way to go on from `path`. No piece is jumped twice.
 * @param {number[]} board @param {number[]} path @param {number[]} taken @param {number[][]} jumps
 */
function addJumps(board, path, taken, jumps) {
  const piece = board[path[0] - 1];
  const before = jumps.length;
  for (let n = piece === -1 ? 2 : 0; n < (piece === 1 ? 2 : 4); n++) {
    const over = NEXT[n][path[path.length - 1]];
    const to = NEXT[n][over];
    if (to && board[over - 1] * piece < 0 && (!board[to - 1] || to === path[0])) {
      if (!taken.includes(over)) addJumps(board, path.concat(to), taken.concat(over), jumps);
    }
  }
  if (jumps.length === before && taken.length > 0) jumps.push(path);
}

/** The jumps if there are any, and else the steps. @param {State} state */
function moves({ board, turn }, anyWillDo = false) {
  const own = 1 - 2 * turn;
  const /** @type {number[][]} */ steps = [];
  const /** @type {number[][]} */ jumps = [];
  for (let from = 1; from <= 32; from++) {
    const piece = board[from - 1];
    if (piece * own <= 0) continue;
    let mayJump = false;
    for (let n = piece === -1 ? 2 : 0, end = piece === 1 ? 2 : 4; n < end; n++) {
      const to = NEXT[n][from];
      if (to === 0) continue;
      if (board[to - 1] === 0) steps.push([from, to]);
      else if (board[to - 1] * own < 0 && !board[NEXT[n][to] - 1]) mayJump = true;
    }
    if (mayJump) addJumps(board, [from], [], jumps);
    if (anyWillDo && steps.length > 0) break;
  }
  return jumps.length > 0 ? jumps : steps;
}

/** @param {State} state @param {number[]} path @returns {State} */
function play({ board, turn, quiet, patience }, path) {
  const piece = board[path[0] - 1];
  const to = path[path.length - 1];
  board = board.with(path[0] - 1, 0);
  board[to - 1] = (piece === 1 && to > 28) || (piece === -1 && to < 5) ? 2 * piece : piece;
  const isJump = Math.abs(path[1] - path[0]) > 5;
  for (let n = 1; isJump && n < path.length; n++) {
    const [over] = NEXT.filter((next) => next[next[path[n - 1]]] === path[n]);
    board[over[path[n - 1]] - 1] = 0;
  }
  return { board, turn: 1 - turn, quiet: isJump ? 0 : quiet + 1, patience };
}

// What each of black's men is worth: more on the back row, and more as it nears the far one.
const MAN = Array.from({ length: 32 }, (_, n) => [110, 100, 101, 103, 106, 110, 115, 0][n >> 2]);

/** A count of the pieces, once the jumps that are due have been made. @param {State} s @returns {number} */
function evaluate(s) {
  const legal = moves(s);
  if (legal.length > 0 && Math.abs(legal[0][1] - legal[0][0]) > 5) {
    const values = legal.map((jump) => evaluate(play(s, jump)));
    return s.turn === 0 ? Math.max(...values) : Math.min(...values);
  }
  let lead = 0;
  let pieces = 0;
  for (let n = 0; n < 32; n++) {
    const piece = s.board[n];
    if (piece === 0) continue;
    lead += piece === 1 ? MAN[n] : piece === -1 ? -MAN[31 - n] : 70 * piece;
    pieces++;
  }
  // The side that is ahead gains by trading.
  return (lead * 40) / (16 + pieces);
}

/** @type {import("./game").Piece[]} */
const PIECES = [
  { text: "W", shape: "king", side: 1 },
  { text: "w", shape: "disc", side: 1 },
  {},
  { text: "b", shape: "disc", side: 0 },
  { text: "B", shape: "king", side: 0 },
];

/** @type {import("./game").Game<State, number[], {patience: number}>} */
export default {
  title: "Checkers",
  description:
    "English draughts. Jumps are compulsory, and a long run of moves without one is a draw.",
  sides: ["black", "white"],
  rules: { patience: 80 },

  start: ({ patience }) => ({
    board: Array.from({ length: 32 }, (_, n) => (n < 12 ? 1 : n < 20 ? 0 : -1)),
    turn: 0,
    quiet: 0,
    patience,
  }),
  toMove: (s) => s.turn,
  moves,
  play,
  result: (s) => (moves(s, true).length === 0 ? 2 * s.turn - 1 : s.quiet >= s.patience ? 0 : null),

  evaluate,
  name: (_, path) => path.join(Math.abs(path[1] - path[0]) > 5 ? "x" : "-"),
  view(s) {
    const { board, turn, quiet } = s;
    const cell = (/** @type {number} */ square) =>
      square ? { ...PIECES[board[square - 1] + 2], label: square } : "";
    const left = [1, -1].map((own) => board.filter((piece) => piece * own > 0).length);
    const loss = `${["Black", "White"][turn]} has no ${left[turn] > 0 ? "move" : "pieces"} left.`;
    return {
      rows: EIGHT.map((row) => EIGHT.map((n) => cell(squareAt(row, n)))),
      grid: "checkered",
      bottom: 1,
      taken: [1, 0].map((rival) => `${12 - left[rival]} taken`),
      caption: `Black ${left[0]}, White ${left[1]}. Take or block them all. Jumps are compulsory.`,
      ending: moves(s, true).length === 0 ? loss : `Nobody has jumped for ${quiet} moves.`,
    };
  },
  cells: (_, path) => path.map(place),
};
