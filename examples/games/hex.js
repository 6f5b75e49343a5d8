// A large game with no `evaluate`. Black joins the top to the bottom, and white the left to the right.
// A move is size × row + column.

/**
 * @typedef {object} State
 * @property {number[]} cells 0, or a side's index + 1, which is negative once it is joined to its first edge
 * @property {number[]} empty
 * @property {number} size
 * @property {number} turn
 * @property {number} winner 1 for black, -1 for white, or 0
 */

/** @type {Record<number, number[][]>} */
const NEIGHBOURS = {};

/** @param {number} size @param {number} cell */
function neighbours(size, cell) {
  const column = cell % size;
  const all = [cell - size, cell + size];
  if (column > 0) all.push(cell - 1, cell + size - 1);
  if (column < size - 1) all.push(cell + 1, cell - size + 1);
  return all.filter((other) => other >= 0 && other < size * size);
}

const letter = (/** @type {number} */ column) => String.fromCharCode(97 + column);

/** @type {import("./game").Cell[]} */
const STONES = ["", { text: "●", shape: "disc", side: 0 }, { text: "○", shape: "disc", side: 1 }];

/** @type {import("./game").Game<State, number, {size: number}>} */
export default {
  title: "Hex",
  description: "Join your two edges: black the top and bottom, and white the left and right.",
  sides: ["black", "white"],
  rules: { size: 9 },
  // No position can come again, so the engine need not compare them.
  repetition: false,

  start({ size }) {
    const cells = Array(size * size).fill(0);
    return { cells, empty: [...cells.keys()], size, turn: 0, winner: 0 };
  },
  toMove: (s) => s.turn,
  moves: (s) => s.empty,
  play({ cells, empty, size, turn }, move) {
    const own = turn + 1;
    const near = (NEIGHBOURS[size] ??= []);
    cells = cells.with(move, own);
    let isJoined = turn === 0 ? move < size : move % size === 0;
    const around = (near[move] ??= neighbours(size, move));
    for (let n = 0; n < around.length && !isJoined; n++) isJoined = cells[around[n]] === -own;
    let winner = 0;
    for (const reached = isJoined ? [move] : []; reached.length > 0;) {
      const cell = Number(reached.pop());
      if (cells[cell] !== own) continue;
      cells[cell] = -own;
      if (turn === 0 ? cell >= size * (size - 1) : cell % size === size - 1) winner = 1 - 2 * turn;
      reached.push(...(near[cell] ??= neighbours(size, cell)));
    }
    return { cells, empty: empty.toSpliced(empty.indexOf(move), 1), size, turn: 1 - turn, winner };
  },
  result: (s) => s.winner || null,

  name: ({ size }, move) => letter(move % size) + (Math.floor(move / size) + 1),
  view({ cells, size, winner }) {
    const all = [...Array(size).keys()];
    return {
      rows: all.map((row) => all.map((n) => STONES[Math.abs(cells[row * size + n])])),
      grid: "hex",
      labels: { rows: all.map((row) => row + 1), columns: all.map(letter) },
      // These lie just off the board, so they colour its edges.
      regions: [-1, size].flatMap((edge) => [
        { from: [edge, 0], to: [edge, size - 1], side: 0 },
        { from: [0, edge], to: [size - 1, edge], side: 1 },
      ]),
      caption: "Black joins the top to the bottom, and White the left to the right.",
      ending: winner > 0 ? "Black has joined top and bottom." : "White has joined left and right.",
    };
  },
  cells: ({ size }, move) => [[Math.floor(move / size), move % size]],
};
