// Chess: choose a piece and then its square, or drag it there.

/** @import { Board, Choice, Figure, Point, Scene, Target } from "./types.js" */
import { svg } from "../dom.js";
import {
  checkedKing,
  materialLead,
  moveNumber,
  readPieces,
  readSan,
  SQUARES,
} from "./chess-notation.js";
import { piece, pieceName } from "./chess-pieces.js";
import { around, arrow, badge, caption, disc, slab, slide, spokenHint } from "./shapes.js";

/** @typedef {{from: string, to: string}} Path */
/** @typedef {Path & {san: string, promotion: string | null, rook?: Path, king?: Path}} Detail */
/** @typedef {Scene<string, Detail>} ChessScene */

const SQUARE = 100;
const SIZE = 8 * SQUARE;
const PROMOTIONS = ["q", "r", "b", "n"];
const CHESS960_STARTS = 960;

/** @type {(square: string, home: string) => Point} */
function middleOf(square, home) {
  const index = home === "white" ? SQUARES.indexOf(square) : 63 - SQUARES.indexOf(square);
  return { x: ((index % 8) + 0.5) * SQUARE, y: (Math.floor(index / 8) + 0.5) * SQUARE };
}

/** @param {string} home */
function chequer(home) {
  return SQUARES.flatMap((square) => {
    const { x, y } = middleOf(square, home);
    const shade = ((x + y) / SQUARE) % 2 ? "light" : "dark";
    return [
      slab(around({ x, y }, SQUARE), 0, `square ${shade}`),
      x < SQUARE && caption({ x: x - 39, y: y - 36 }, square[1], `coordinate on-${shade}`),
      y > SIZE - SQUARE && caption({ x: x + 39, y: y + 36 }, square[0], `coordinate on-${shade}`),
    ];
  });
}

/** @param {ChessScene} scene */
function hintMarks({ hints, home }) {
  const arrows = hints.map(({ detail: { from, to }, isBest }) =>
    arrow(middleOf(from, home), middleOf(to, home), 13, isBest ? "best" : ""),
  );
  const badges = hints.map((hint, rank) => {
    const { x, y } = middleOf(hint.detail.to, home);
    const above = hints.slice(0, rank).filter(({ detail }) => detail.to === hint.detail.to).length;
    // Beyond the arrow's head, where there is room.
    const isBelow = y < SQUARE || (y > middleOf(hint.detail.from, home).y && y < SIZE - SQUARE);
    return badge({ x, y: y + (isBelow ? 1 : -1) * (18 + 34 * above) }, hint, 22);
  });
  return [...arrows, ...badges];
}

/** A move in the making. */
class Picker {
  /** @type {Map<string, SVGElement>} */
  #shapes = new Map();

  /**
   * @param {ChessScene} scene
   * @param {(figure: Figure) => void} show
   */
  constructor(scene, show) {
    this.scene = scene;
    this.show = show;
    this.pieces = readPieces(scene.position.board);
  }

  /** @param {string} square */
  #middle(square) {
    return middleOf(square, this.scene.home);
  }

  /** @param {string | undefined} square */
  #movesFrom(square) {
    return this.scene.choices.filter(({ detail }) => detail.from === square);
  }

  /**
   * Chess960's castling goes to the rook's square, and to the king's if no plain step does.
   * @param {string | undefined} from
   * @param {string} to
   */
  #movesBetween(from, to) {
    const moves = from === to ? [] : this.#movesFrom(from);
    const plain = moves.filter(({ detail }) => detail.to === to);
    return plain.length > 0 ? plain : moves.filter(({ detail }) => detail.king?.to === to);
  }

  /** @param {string} [selected] */
  select(selected) {
    const targets = SQUARES.map((square) => this.#target(square, selected));
    const cancel = () => this.select();
    this.show({ width: SIZE, height: SIZE, art: this.#art(selected), targets, cancel });
  }

  animateLastMove() {
    const detail = this.scene.last?.move_detail;
    // In Chess960, castling is entered as the king taking its rook.
    for (const path of [detail?.king ?? detail, detail?.rook]) {
      const shape = path && this.#shapes.get(path.to);
      if (shape) slide(shape, this.#middle(path.from), this.#middle(path.to));
    }
  }

  /** @param {string | undefined} selected */
  #art(selected) {
    const { last, home, position } = this.scene;
    const [, start, end] = /^(..)(..)/.exec(String(last?.move ?? "")) ?? [];
    const { from, to } = last?.move_detail?.king ?? last?.move_detail ?? { from: start, to: end };
    /** @type {(square: string | undefined, style: string) => SVGElement | false} */
    const tint = (square, style) =>
      !!square && slab(around(this.#middle(square), SQUARE), 0, style);
    const pieces = [...this.pieces];
    const king = checkedKing(position.board);
    const destinations = SQUARES.filter((to) => this.#movesBetween(selected, to).length > 0);
    this.#shapes = new Map(pieces.map(([square, it]) => [square, piece(it, this.#middle(square))]));
    return [
      ...chequer(home),
      tint(from, "last"),
      tint(to, "last"),
      tint(selected, "selected"),
      king && disc(this.#middle(king), 47, "check"),
      ...destinations.map((square) =>
        this.pieces.has(square)
          ? disc(this.#middle(square), 44, "legal capture")
          : disc(this.#middle(square), 15, "legal"),
      ),
      svg("g", {}, ...this.#shapes.values()),
      ...hintMarks(this.scene),
    ];
  }

  /**
   * @param {string} square
   * @param {string | undefined} selected
   * @returns {Target}
   */
  #target(square, selected) {
    const letter = this.pieces.get(square);
    const arriving = this.#movesBetween(selected, square);
    const canMove = this.#movesFrom(square).length > 0;
    const act = () => {
      if (arriving.length > 1) this.#offerPromotions(arriving);
      else if (arriving.length === 1) this.scene.play(arriving[0].move);
      else this.select(canMove && square !== selected ? square : undefined);
    };
    const lift = () => {
      this.select(square);
      return this.#shapes.get(square);
    };
    return {
      key: square,
      label: [
        square,
        letter ? pieceName(letter) : "empty",
        square === selected && "selected",
        arriving.length > 0 && "legal move",
        spokenHint(this.scene.hints.find(({ detail }) => detail.to === square)),
      ],
      box: around(this.#middle(square), SQUARE),
      act: canMove || selected ? act : undefined,
      lift: canMove ? lift : undefined,
    };
  }

  /** @param {Choice<Detail>[]} choices */
  #offerPromotions(choices) {
    const { from, to } = choices[0].detail;
    const { x, y } = this.#middle(to);
    const whole = { x: 0, y: 0, width: SIZE, height: SIZE };
    const cancel = () => this.select();
    const offers = PROMOTIONS.map((kind, index) => ({
      letter: this.scene.position.to_move === "white" ? kind.toUpperCase() : kind,
      middle: { x, y: y + (y < SQUARE ? index : -index) * SQUARE },
      choice: choices.find(({ detail }) => detail.promotion === kind),
    }));
    const art = [
      ...this.#art(from),
      slab(whole, 0, "veil"),
      ...offers.flatMap(({ letter, middle }) => [disc(middle, 48, "offer"), piece(letter, middle)]),
    ];
    const targets = offers.map(({ letter, middle, choice }, index) => ({
      // The queen takes its square's key, and with it the focus.
      key: index === 0 ? to : letter,
      label: [`promote to ${pieceName(letter)}`],
      box: around(middle, SQUARE),
      act: choice && (() => this.scene.play(choice.move)),
    }));
    const backdrop = { key: from, label: ["cancel the promotion"], box: whole, act: cancel };
    this.show({ width: SIZE, height: SIZE, art, targets: [backdrop, ...targets], cancel });
  }
}

/** @type {Board<string, Detail>} */
export const chess = {
  style: "chess",
  help: "Choose a piece and then its square, or drag it. In Chess960, castle with the king onto its rook.",
  pauseMs: 350,
  hintCount: 4,
  flips: true,
  taken: ({ board }, side) => materialLead(board, side),
  variants: [
    { title: "Standard", rules: {} },
    {
      title: "Chess960",
      rules: { chess960: true },
      start: () => Math.floor(Math.random() * CHESS960_STARTS),
    },
  ],
  moveName: (move, detail) => detail?.san ?? String(move),
  moveNames: { format: "pgn", read: readSan },
  moveNumber,
  alert: ({ board, status }) =>
    status.reason === "checkmate" ? "Checkmate." : checkedKing(board) && "Check!",
  formats: [
    { title: "PGN", extension: "pgn" },
    { title: "FEN", extension: "fen", write: (_, { board }) => board },
  ],

  draw(scene, show) {
    const picker = new Picker(scene, show);
    picker.select();
    if (scene.animates) picker.animateLastMove();
  },
};
