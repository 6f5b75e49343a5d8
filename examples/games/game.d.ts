/**
 * A game for minimaxd. Copy this file next to yours, and an editor checks the game as you type:
 *
 *     // @ts-check
 *     /** @type {import("./game").Game<{left: number, turn: 0 | 1}, number>} *\/
 *     export default { … };
 *
 * `State`, `Move` and `Rules` must be JSON. No function may change its arguments.
 */
export interface Game<State, Move, Rules = {}> {
  /** The names of the two sides. Results and estimates are for the first. */
  sides: [string, string];
  /** The options, with their defaults. A request's `rules` override them. */
  rules?: Rules;
  /** The first state. It must hold what the other functions need of the rules. */
  start(rules: Rules): State;
  /** Who chooses next: 0 or 1. A side may move twice running. */
  toMove(state: State): number;
  /** The legal moves of an unfinished game: at least one, so list a pass if need be. */
  moves(state: State): Move[];
  /** The new state after a legal move, or after a move of luck. */
  play(state: State, move: Move): State;
  /** `null` while the game goes on. Then 1, 0 or -1 for the first side, or with `margin` its lead. */
  result(state: State): number | null;

  /** Its name for people. */
  title?: string;
  /** A sentence or two about it. */
  description?: string;
  /** Whether `result` is a whole-number margin, which the engine makes as large as it can. */
  margin?: boolean;
  /**
   * An estimate for the first side: in `result`'s units with `margin` or `chances`, and otherwise
   * about 100 for a small edge. With it the engine uses alpha-beta in place of playouts.
   */
  evaluate?(state: State): number;
  /** Equal only for states with the same future, such as mirror images. By default, the state's JSON. */
  key?(state: State): string | number;
  /** `null`, or what luck may do where it moves next. The probabilities sum to 1. */
  chances?(state: State): { move: Move; probability: number }[] | null;
  /** For a board that a caller sent, which may be any JSON: nothing, or what is wrong with it. */
  check?(state: State): string | null | undefined | void;
  /** The board to show, as rows of cell texts. */
  view?(state: State): string[][];
  /** The `[row, column]` pairs of `view` that a player clicks to make a move. */
  cells?(state: State, move: Move): number[][];
}
