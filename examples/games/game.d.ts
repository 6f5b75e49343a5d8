/**
 * A game for minimaxd. Copy this file next to yours, and an editor checks the game as you type:
 *
 *     // @ts-check
 *     /** @type {import("./game").Game<{left: number, turn: 0 | 1}, number>} *\/
 *     export default { … };
 *
 * `State`, `Move` and `Rules` must be JSON. No function may change its arguments.
 */
export interface Game<State, Move, Rules = {}, Observation = State> {
  /** The names of 1 to 8 sides, or a function of the rules that gives them. */
  sides: string[] | ((rules: Rules) => string[]);
  /** The options, with their defaults. A request's `rules` override them. */
  rules?: Rules;
  /** The first state. It must hold what the other functions need of the rules. */
  start(rules: Rules): State;
  /** The index of the side that chooses next. A side may move twice running. */
  toMove(state: State): number;
  /** The legal moves of an unfinished game: at least one, so list a pass if need be. */
  moves(state: State): Move[];
  /** The new state after a legal move, or after a move of luck. */
  play(state: State, move: Move): State;
  /**
   * `null` while the game goes on. Then 1, 0 or -1 for the first of two sides, or with `margin` its
   * lead; or else a payoff for each side, where more is better.
   */
  result(state: State): number | number[] | null;

  /** Its name for people. */
  title?: string;
  /** A sentence or two about it. */
  description?: string;
  /** Whether `result` is a whole-number margin, which the engine makes as large as it can. */
  margin?: boolean;
  /**
   * An estimate for the first side: in `result`'s units with `margin` or `chances`, and otherwise
   * about 100 for a small edge. With it the engine uses alpha-beta in place of playouts.
   * Where `result` gives a payoff for each side, so does this.
   */
  evaluate?(state: State): number | number[];
  /** A legal move for a playout, in place of a random one. */
  playout?(state: State, random: Random): Move;
  /** For `minimaxd train`: the whole numbers that are true of the state. By default, its JSON is read. */
  features?(state: State): number[];
  /** Whether a state's third occurrence is a draw. By default it is, unless each side has a payoff. */
  repetition?: boolean;
  /** Equal only for states with the same future, such as mirror images. By default, the state's JSON. */
  key?(state: State): string | number;
  /** `null`, or what luck may do where it moves next. The probabilities sum to 1. */
  chances?(state: State): { move: Move; probability: number }[] | null;
  /** `null`, or one move of luck, where its outcomes are too many for `chances`. */
  luck?(state: State, random: Random): Move | null;
  /** All that a side knows, or with `null` a spectator. Having it makes the rest of the state hidden. */
  observe?(state: State, side: number | null): Observation;
  /** A whole state that `side` cannot tell from the true one. It is required with `observe`. */
  determinize?(observation: Observation, side: number, random: Random): State;
  /** What `side` learns of a move that is not its own, from the state before it. By default, nothing. */
  reveal?(state: State, move: Move, side: number | null): unknown;
  /** A side's move as people write it. To name a move that `reveal` gave, it gets the observation. */
  name?(state: State, move: Move): string;
  /** For a board that a caller sent, which may be any JSON: nothing, or what is wrong with it. */
  check?(state: State): string | null | undefined | void;
  /** The board to show, as rows or as a diagram. With `observe`, it is given the viewer's observation. */
  view?(state: Observation): Row[] | Diagram;
  /** The `[row, column]` pairs of `view` that a player clicks, or drags along, to make a move. */
  cells?(state: State, move: Move): number[][];
}

/** A board with its pieces. Every text in it is plain text. */
export interface Diagram {
  /** A cell of `" "` is a gap in the board. */
  rows: Row[];
  /**
   * By default `square`. In `hex`, each row lies half a cell to the right of the one above.
   * With `none`, a row of cards is a hand.
   */
  grid?: "square" | "checkered" | "hex" | "none";
  /** The names of the rows and the columns. */
  labels?: { rows?: Label[]; columns?: Label[] };
  regions?: Region[];
  /** The index of the side that sits at the last row. The board is turned round for the others. */
  bottom?: number;
  /** The score and the goal. */
  caption?: string;
  /** What each side has taken, in the order of the sides. It is shown beside that player. */
  taken?: Label[];
  /** Why the game is over. It is shown only once `result` says so. */
  ending?: string;
  /** What to say after a move of luck from this state, by that move. */
  luck?: Record<string, string>;
}

/** A string has a cell for each character. */
export type Row = Cell[] | string;
/** A text, a piece or several pieces. `""` and `null` are empty cells. */
export type Cell = Label | Piece | (Piece | Label)[] | null;
/** In a diagram, at most 40 characters. */
export type Label = string | number;
export type Color = "blue" | "red" | "green" | "yellow" | "purple" | "orange" | "black" | "white";

export interface Piece {
  /** It stands for the piece in a terminal. It is drawn unless the shape is `disc`, `king` or `stick`. */
  text?: Label;
  /** Without one, the text alone is drawn. A `die` with no text shows what luck has just rolled. */
  shape?: "disc" | "king" | "stick" | "card" | "die" | "track";
  /** The index of its owner, whose colour it has. */
  side?: number;
  /** In place of its side's. */
  color?: Color;
  /** How much of a `track` is covered, from 0 to 1. */
  progress?: number;
  /** The name of its cell. */
  label?: Label;
}

/** A rectangle of cells. One just outside the board marks that edge, and a cell alone in one fills it. */
export interface Region {
  /** The `[row, column]` of a corner. */
  from: number[];
  /** The opposite corner, if it has more than one cell. */
  to?: number[];
  /** The index of the side whose colour it has. With no colour, it is outlined. */
  side?: number;
  /** In place of its side's. */
  color?: Color;
  /** Written across it. */
  text?: Label;
}

/** Seeded randomness. */
export interface Random {
  /** A whole number from 0 to `count` - 1. */
  int(count: number): number;
  pick<Item>(items: readonly Item[]): Item;
  /** A new array. */
  shuffle<Item>(items: readonly Item[]): Item[];
}
