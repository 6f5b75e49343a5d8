// Breakthrough on 6 × 6, for the benchmark: a game whose rules cost little beside the search.

/** @typedef {{board: number[], turn: number, winner: number}} State */

/** @type {import("../../examples/games/game").Game<State, number>} */
export default {
  sides: ["black", "white"],
  start: () => ({
    board: Array.from({ length: 36 }, (_, n) => (n < 12 ? 1 : n < 24 ? 0 : -1)),
    turn: 0,
    winner: 0,
  }),
  toMove: (s) => s.turn,
  moves({ board, turn }) {
    const own = 1 - 2 * turn;
    const moves = [];
    for (let from = board.indexOf(own); from >= 0; from = board.indexOf(own, from + 1)) {
      const to = from + 6 * own;
      if (board[to] === 0) moves.push(36 * from + to);
      if (from % 6 > 0 && board[to - 1] !== own) moves.push(36 * from + to - 1);
      if (from % 6 < 5 && board[to + 1] !== own) moves.push(36 * from + to + 1);
    }
    return moves;
  },
  play({ board, turn }, move) {
    const own = 1 - 2 * turn;
    const to = move % 36;
    board = board.with(to, own);
    board[(move - to) / 36] = 0;
    const wins = (own === 1 ? to >= 30 : to < 6) || !board.includes(-own);
    return { board, turn: 1 - turn, winner: wins ? own : 0 };
  },
  result: (s) => s.winner || null,
};
