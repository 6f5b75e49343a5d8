// The parts of the API's replies that the page reads. /openapi.yaml describes them in full.

/** @typedef {unknown} Move any JSON value, in a script */
/**
 * The last is the page's own: `win_distance`, with its estimates shown as chances.
 * @typedef {"win_distance" | "centipawns" | "seeds" | "points" | "win_chance"} ScoreUnit
 */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string} [description]
 * @property {string[]} sides under the default rules
 * @property {object} rules the defaults
 * @property {ScoreUnit} score_unit
 * @property {string[]} algorithms
 * @property {boolean} [isKeyless] set by the page for a guest with no API key, who has only a seat
 */

/**
 * @template [B=unknown]
 * @typedef {object} Position
 * @property {B} board
 * @property {string | null} to_move
 * @property {Record<string, any>} rules
 * @property {number[]} [dice]
 * @property {Cube} [cube]
 * @property {string} [xgid]
 * @property {string[][]} [view]
 * @property {Diagram} [diagram]
 * @property {string[]} [warnings]
 * @property {Status} status
 */

/**
 * A script's board. The last grid is the page's own, for a view of texts alone.
 * @typedef {object} Diagram
 * @property {(string | Piece | Piece[])[][]} rows
 * @property {"square" | "checkered" | "hex" | "none" | "texts"} [grid]
 * @property {{rows: string[], columns: string[]}} [labels]
 * @property {Region[]} [regions]
 * @property {number} [bottom]
 * @property {string} [caption]
 * @property {string[]} [taken] by side
 * @property {string} [ending]
 * @property {Record<string, string>} [luck]
 */

/**
 * @typedef {object} Piece
 * @property {string} [text]
 * @property {"disc" | "king" | "stick" | "card" | "die" | "track"} [shape]
 * @property {number} [side]
 * @property {string} [color]
 * @property {number} [progress]
 * @property {string} [label]
 */

/** @typedef {{from: number[], to?: number[], side?: number, color?: string, text?: string}} Region */

/**
 * @typedef {object} Status
 * @property {string} state
 * @property {string | null} [winner]
 * @property {string[]} [winners]
 * @property {Record<string, number>} [results]
 * @property {string} [reason]
 * @property {number[]} [line]
 * @property {number} [points]
 * @property {Record<string, any>} [next_rules] of the next game, while a match goes on
 */

/** @typedef {{value: number, owner: string | null, offered_by: string | null}} Cube */

/** @typedef {{legal_moves: Move[] | null, legal_move_details: unknown[] | null}} LegalMoves */

/**
 * A move of the history. Only a reply's `played` has `depth` and `move_detail`. The journal adds
 * the position `before` it, and its `name` where that came without the detail.
 * @template [D=unknown]
 * @typedef {object} Entry
 * @property {string} side
 * @property {Move} move
 * @property {number[]} [dice]
 * @property {number} [score]
 * @property {number} [nodes]
 * @property {number} [depth]
 * @property {D} [move_detail]
 * @property {Position<any>} [before]
 * @property {string} [name]
 */

/**
 * @typedef {object} Session
 * @property {string} id
 * @property {string} game
 * @property {{plays: string | null, level: number}} engine
 * @property {{side: string, player: "human" | "engine", id?: string}[]} [seats]
 * @property {string} [spectator_id]
 * @property {{remaining_ms: Record<string, number>, running: string | null}} [clock]
 * @property {number} version
 * @property {Position} position
 * @property {Move[]} legal_moves
 * @property {unknown[]} legal_move_details
 * @property {Entry[]} history
 * @property {(Entry & {position: Position})[]} [played]
 */

/**
 * A game's start, and what was played from there.
 * @typedef {Omit<Position<any>, "status"> & Played} GameRecord
 * @typedef {object} Played
 * @property {number} [format]
 * @property {string} game
 * @property {Entry[]} history
 * @property {Session["engine"]} engine
 * @property {Record<string, SeatSetting>} [seats]
 * @property {TimeControl & {remaining_ms?: Record<string, number>}} [clock]
 * @property {string} [resigned]
 * @property {string[]} [retired]
 * @property {Status} [status] how it ended
 */

/** @typedef {"human" | "engine" | {level?: number}} SeatSetting */
/** @typedef {{initial_ms: number, increment_ms: number}} TimeControl */

/** @typedef {{winner: string | null, plies: number | null}} Outcome */
/** @typedef {{score?: number | null, depth?: number, nodes?: number}} Thought */
/** @typedef {{move: Move, move_detail: unknown, score: number, outcome: Outcome | null, visits?: number}} ScoredMove */
/** @typedef {{moves: ScoredMove[], depth: number, nodes: number, ownership?: number[][]}} Analysis */

/**
 * @typedef {object} GradedMove
 * @property {string} side
 * @property {Move} move
 * @property {unknown} move_detail
 * @property {number} score
 * @property {number} win_chance
 * @property {Move} best_move
 * @property {unknown} best_move_detail
 * @property {number} best_score
 * @property {string} grade
 * @property {string} explanation
 */

/** @typedef {{side: string, accuracy: number | null, grades: Record<string, number>}} Summary */
/** @typedef {{moves: GradedMove[], summary: Summary[], elapsed_ms: number, warnings?: string[]}} Review */

/**
 * @typedef {object} TraceNode
 * @property {string | null} name
 * @property {"max" | "min" | "chance"} kind
 * @property {number | null} order
 * @property {number | null} alpha
 * @property {number | null} beta
 * @property {number | null} value
 * @property {"exact" | "lower" | "upper" | null} bound
 * @property {boolean} pruned
 * @property {number} [player]
 * @property {number[]} [values]
 * @property {Move} [move]
 * @property {number} [probability]
 * @property {string[]} [sketch]
 * @property {Update[]} updates
 * @property {TraceNode[]} children
 */

/** @typedef {{child: number, value: number, alpha: number | null, beta: number | null}} Update */

/** @typedef {{value: number, path: number[], nodes: number, leaves: number, algorithm: string, tree: TraceNode}} Trace */

/** @typedef {{options: (string | number)[], value: number}} Verdict */

/**
 * @typedef {object} Decision
 * @property {Verdict} maximin
 * @property {Verdict} maximax
 * @property {Verdict} laplace
 * @property {Verdict} [hurwicz]
 * @property {Verdict} minimax_regret
 * @property {{options: (string | number)[], robustness: (number | null)[]}} [info_gap]
 * @property {{value: number, row: number[], fractions?: {value: string, row: string[]}}} mixed
 * @property {string[]} [warnings]
 */

export {};
