// What a board is given, and what it gives back. B is the game's `board`, and D its move detail.

/** @import { Analysis, Entry, GameRecord, Move, Position, ScoreUnit } from "../types.js" */
/** @import { Child } from "../dom.js" */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Box */

/**
 * @template D
 * @typedef {{move: Move, detail: D}} Choice
 */

/**
 * @template D
 * @typedef {Choice<D> & {label: string, isBest: boolean}} Hint
 */

/** @typedef {any[]} Draft the parts of a move entered so far, which outlive a redrawing */

/**
 * @template B, D
 * @typedef {object} Scene
 * @property {Position<B>} position
 * @property {string[]} sides in their order
 * @property {string} home the side at the bottom
 * @property {boolean} isFlipped whether the player has turned the board round
 * @property {Entry<D>} [last] the move to mark
 * @property {Entry<D>} [previous] the move before that
 * @property {boolean} animates whether to show `last` being played
 * @property {Choice<D>[]} choices the legal moves; none unless the player is to move
 * @property {Draft} draft for the board to change in place
 * @property {Hint<D>[]} hints best first; in a review, the move that was better than `last`
 * @property {Hint<D>} [played] in a review that shows the position before a move, that move
 * @property {string | null} mover whose moves the choices and hints are
 * @property {(move: Move) => void} play
 * @property {Appeal<B>} [appeal] set if the game is over, and its end is on show
 */

/**
 * What the players can do about the way that a game has ended.
 * @template B
 * @typedef {object} Appeal
 * @property {(ruling: (latest: Position<B>) => object) => void} rule changes some of the board's
 *   `rulings`. It takes a function, as an earlier change may still be on its way
 * @property {() => void} [playOn] takes back the player's last move, if there is one
 */

/**
 * A place on the board that can be pointed at, or reached with the arrow keys.
 * @typedef {object} Target
 * @property {string} key the same from one drawing to the next, so that focus stays put
 * @property {Child[]} label the parts of its spoken name
 * @property {Box} box
 * @property {() => void} [act] left out where there is nothing to do
 * @property {string} [refusal] why it cannot act, for a player who tries
 * @property {string} [tip] its tooltip
 * @property {Child} [preview] shown under the pointer or the focus, if it can act
 * @property {() => SVGElement | undefined} [lift] picks its piece up for a drag, and returns it
 */

/**
 * @typedef {object} Figure
 * @property {number} width
 * @property {number} height
 * @property {Child[]} art from back to front
 * @property {Target[]} targets
 * @property {() => void} [cancel] what Escape does
 * @property {() => void} [undo] takes back the last part of a move in the making
 * @property {Offer[]} [offers] buttons below the board; an empty list keeps their room
 * @property {string} [prompt] stands beside them
 * @property {string} [caption] stands below the board
 * @property {boolean} [isUpright] set if this figure cannot be flipped, though its board's can
 * @property {string} [text] stands in for the board, where there is nothing to draw
 */

/** @typedef {{label: string, act: () => void, isPrimary?: boolean}} Offer */

/**
 * What a file says of a game, beside its moves.
 * @typedef {object} Heading
 * @property {Record<string, string | undefined>} [names] by side
 * @property {string} [date]
 * @property {{text: string, winner: string | null}} [result]
 */

/**
 * A form in which a game or a position can be copied.
 * @typedef {object} Format
 * @property {string} title
 * @property {string} extension
 * @property {(record: GameRecord, position: Position<any>, heading: Heading) => string} [write] by
 *   default the server does
 * @property {(record: GameRecord) => boolean} [suits]
 */

/**
 * @typedef {object} Variant
 * @property {string} title
 * @property {object} rules
 * @property {() => unknown} [start] the `board` of a new game, if not the usual one
 */

/**
 * One of the game's rules, which is chosen apart from its variant.
 * @typedef {object} RuleMenu
 * @property {string} rule its name in `rules`
 * @property {string} title
 * @property {{title: string, value: unknown}[]} choices
 * @property {string[]} [resets] the rules whose defaults depend on it
 */

/** @typedef {{text: string, yes: string}} Doubt */

/**
 * @template B, D
 * @typedef {object} Board
 * @property {(scene: Scene<B, D>, show: (figure: Figure) => void) => void} draw
 *   may call `show` again as a move is put together
 * @property {(move: Move, detail: D | undefined, position: Position<B>) => string} moveName
 * @property {string} style its class in boards.css
 * @property {string} help
 * @property {boolean} [movesAsEntered] whether the pieces are in place by the time a move is sent
 * @property {number} pauseMs how long a move stays on show before the next
 * @property {boolean} [flips] whether it looks different from the other side
 * @property {(position: Position<B>, side: string, sides: string[]) => string | undefined} [taken]
 *   for a side's bar
 * @property {(position: Position<B>, side: string, sides: string[]) => string | undefined} [colorOf]
 *   the class of a side's colour, for its bar
 * @property {boolean} [needsBefore] whether marking or naming a move takes the position before it
 * @property {number} [hintCount] how many moves to score, if not all
 * @property {Record<string, string>} [sideNames] where the pieces do not look like the API's names
 * @property {Variant[]} [variants] the rules on offer, the default first
 * @property {RuleMenu[]} [ruleMenus]
 * @property {string[]} [rulings] the fields of a finished position that the players may overrule
 * @property {ScoreUnit} [scoreUnit] if the catalogue's would tell a player nothing
 * @property {Format[]} [formats]
 * @property {(entry: Entry<D>) => string | undefined} [tell] what a side did, if more than play a
 *   move; for luck's move, a sentence to follow it
 * @property {(position: Position<B>) => string | undefined} [alert] such as a check
 * @property {(position: Position<B>) => string} [tally] the count of a finished game, or why it ended
 * @property {(position: Position<B>) => boolean} [showsDie] if so, a number from luck is a roll
 * @property {(index: number, record: GameRecord) => string} [moveNumber] if not one to a move
 * @property {(entry: Entry<D>) => boolean} [isSilent] for a formality that is not worth listing
 * @property {boolean} [reviewsBeforeMove] whether a better move needs the board as it was before
 * @property {{format: string, read: (text: string) => string[]}} [moveNames] a format of the record
 *   that names the moves, where their details would take a request each
 * @property {(move: Move, position: Position<B>, analyse: (body: object) => Promise<Analysis>) =>
 *   Promise<Doubt | undefined>} [doubt] a question to put before a move is sent
 */

/** @typedef {Board<any, any>} AnyBoard */

export {};
