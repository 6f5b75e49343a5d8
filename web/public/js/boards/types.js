// What a board is given, and what it gives back. B is the game's `board`, and D its move detail.

/** @import { Entry, Move, Position } from "../types.js" */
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

/**
 * @template B, D
 * @typedef {object} Scene
 * @property {Position<B>} position
 * @property {string} home the side at the bottom
 * @property {Entry<D>} [last] the move to mark
 * @property {boolean} animates whether to show `last` being played
 * @property {Choice<D>[]} choices the legal moves; none unless the player is to move
 * @property {Hint<D>[]} hints best first
 * @property {(move: Move) => void} play
 */

/**
 * A place on the board that can be pointed at, or reached with the arrow keys.
 * @typedef {object} Target
 * @property {string} key the same from one drawing to the next, so that focus stays put
 * @property {Child[]} label the parts of its spoken name
 * @property {Box} box
 * @property {() => void} [act] left out where there is nothing to do
 * @property {Child} [preview] shown under the pointer or the focus, if it can act
 * @property {() => SVGElement | undefined} [lift] picks its piece up for a drag, and returns it
 */

/**
 * @typedef {object} Figure
 * @property {number} width
 * @property {number} height
 * @property {Child[]} art from back to front
 * @property {Target[]} targets
 * @property {() => void} [cancel] takes back the last part of a move in the making
 */

/**
 * @template B, D
 * @typedef {object} Board
 * @property {(scene: Scene<B, D>, show: (figure: Figure) => void) => void} draw
 *   may call `show` again as a move is put together
 * @property {(move: Move, detail: D | undefined, position: Position<B>) => string} moveName
 * @property {string} help
 * @property {boolean} [movesAsEntered] whether the pieces are in place by the time a move is sent
 * @property {number} pauseMs how long a move stays on show before the next
 * @property {number} [hintCount] how many moves to score, if not all
 * @property {Record<string, string>} [sideNames] where the pieces do not look like the API's names
 */

/** @typedef {Board<any, any>} AnyBoard */

export {};
