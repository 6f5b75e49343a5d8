// The board for each game of the catalogue. A game with none is not offered.

import { backgammon } from "./backgammon.js";
import { chess } from "./chess.js";
import { connectFour } from "./connect-four.js";
import { gomoku } from "./gomoku.js";
import { kalah } from "./kalah.js";
import { ticTacToe } from "./tic-tac-toe.js";

/** @type {Record<string, import("./types.js").AnyBoard>} */
export const BOARDS = {
  "tic-tac-toe": ticTacToe,
  gomoku,
  "connect-four": connectFour,
  kalah,
  chess,
  backgammon,
};
