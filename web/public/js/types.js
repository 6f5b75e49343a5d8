// The parts of the API's replies that the page reads. /openapi.yaml describes them in full.

/** @typedef {number | string} Move */
/** @typedef {"win_distance" | "centipawns" | "seeds" | "points"} ScoreUnit */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {[string, string]} sides
 * @property {ScoreUnit} score_unit
 * @property {string[]} algorithms
 */

/**
 * @template [B=unknown]
 * @typedef {object} Position
 * @property {B} board
 * @property {string | null} to_move
 * @property {Record<string, unknown>} rules
 * @property {number[]} [dice]
 * @property {{state: string, winner?: string, reason?: string, line?: number[]}} status
 */

/** @typedef {{legal_moves: Move[] | null, legal_move_details: unknown[] | null}} LegalMoves */

/**
 * A move of the history. Only a reply's `played` has `depth` and `move_detail`.
 * @template [D=unknown]
 * @typedef {object} Entry
 * @property {string} side
 * @property {Move} move
 * @property {number[]} [dice]
 * @property {number} [score]
 * @property {number} [nodes]
 * @property {number} [depth]
 * @property {D} [move_detail]
 */

/**
 * @typedef {object} Session
 * @property {string} id
 * @property {string} game
 * @property {{plays: string, level: number}} engine
 * @property {number} version
 * @property {Position} position
 * @property {Move[]} legal_moves
 * @property {unknown[]} legal_move_details
 * @property {Entry[]} history
 * @property {(Entry & {position: Position})[]} [played]
 */

/** @typedef {{winner: string | null, plies: number | null}} Outcome */
/** @typedef {{score?: number | null, depth?: number, nodes?: number}} Thought */
/** @typedef {{move: Move, move_detail: unknown, score: number, outcome: Outcome | null}} ScoredMove */
/** @typedef {{moves: ScoredMove[], depth: number, nodes: number}} Analysis */
/** @typedef {{side: string, move: Move, score: number, best_move: Move, best_score: number, grade: string}} GradedMove */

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
 * @property {number} [probability]
 * @property {string[]} [sketch]
 * @property {TraceNode[]} children
 */

/** @typedef {{value: number, path: number[], nodes: number, leaves: number, algorithm: string, tree: TraceNode}} Trace */

export {};
