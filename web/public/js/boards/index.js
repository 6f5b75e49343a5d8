// The board for each game of the catalogue. A game with none of its own is drawn as a script.

import { backgammon } from "./backgammon.js";
import { chess } from "./chess.js";
import { connectFour } from "./connect-four.js";
import { go } from "./go.js";
import { gomoku } from "./gomoku.js";
import { kalah } from "./kalah.js";
import { scriptBoard } from "./script.js";
import { ticTacToe } from "./tic-tac-toe.js";

/** @type {Record<string, import("./types.js").AnyBoard>} */
const BOARDS = {
  "tic-tac-toe": ticTacToe,
  gomoku,
  "connect-four": connectFour,
  kalah,
  chess,
  backgammon,
  go,
};

/** @param {import("../types.js").Game} game */
export const boardFor = (game) =>
  Object.hasOwn(BOARDS, game.name) ? BOARDS[game.name] : scriptBoard(game);
