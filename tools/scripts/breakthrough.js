// Breakthrough, for the benchmarks: a game whose rules cost little beside the search.

/** @typedef {{board: number[], size: number, turn: number, winner: number}} State */

/** @type {import("../../examples/games/game").Game<State, number, {size: number}>} */
export default {
  sides: ["black", "white"],
  rules: { size: 6 },
  start: ({ size }) => ({
    board: Array.from({ length: size * size }, (_, n) =>
      n < 2 * size ? 1 : n < size * (size - 2) ? 0 : -1,
    ),
    size,
    turn: 0,
    winner: 0,
  }),
  toMove: (s) => s.turn,
  moves({ board, size, turn }) {
    const own = 1 - 2 * turn;
    const moves = [];
    for (let from = board.indexOf(own); from >= 0; from = board.indexOf(own, from + 1)) {
      const to = from + size * own;
      if (board[to] === 0) moves.push(256 * from + to);
      if (from % size > 0 && board[to - 1] !== own) moves.push(256 * from + to - 1);
      if (from % size < size - 1 && board[to + 1] !== own) moves.push(256 * from + to + 1);
    }
    return moves;
  },
  play({ board, size, turn }, move) {
    const own = 1 - 2 * turn;
    const to = move & 255;
    board = board.with(to, own);
    board[move >> 8] = 0;
    const wins = (own === 1 ? to >= size * (size - 1) : to < size) || !board.includes(-own);
    return { board, size, turn: 1 - turn, winner: wins ? own : 0 };
  },
  result: (s) => s.winner || null,
};
