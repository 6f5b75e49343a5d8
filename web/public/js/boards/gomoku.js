// Gomoku.

import { COLOURS, goban, pointName } from "./goban.js";
import { winningLine } from "./grid.js";

const LETTERS = "abcdefghijklmnopqrs";

/** @type {import("./types.js").Board<string[], import("./grid.js").Place>} */
export const gomoku = {
  style: "goban",
  help: "Choose an empty crossing; five in a row wins.",
  pauseMs: 300,
  hintCount: 6,
  sideNames: COLOURS,

  moveName(move, _, { board }) {
    const [index, columns] = [Number(move), board[0].length];
    const place = { row: Math.floor(index / columns), column: index % columns };
    return pointName(LETTERS, place, board.length);
  },

  draw(scene, show) {
    show(goban(scene, LETTERS, (cells) => [winningLine(scene, cells)]));
  },
};
