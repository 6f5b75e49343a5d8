// How a script's pieces look, and what they are called.

/** @import { Piece } from "../types.js" */
/** @import { Token } from "./script-layout.js" */
import { classes, svg } from "../dom.js";
import { CARD, lengthOf, TRACK_WIDTH } from "./script-layout.js";
import { around, caption, dieFace, disc, slab } from "./shapes.js";

const COLORS = ["blue", "red", "green", "yellow", "purple", "orange", "black", "white"];
const ORIGIN = { x: 0, y: 0 };
const CROWN = "M-13 9l-3 -17l9 7l7 -12l7 12l9 -7l-3 17z";
const WITH_SUIT = /^(.{1,2})([♠♥♦♣])$/u;

/**
 * The class for an owner's colour. A side that is named for a colour has it, and the others take
 * those that are left.
 * @param {{side?: number, color?: string}} owned
 * @param {string[]} sides
 */
export function colorOf({ side, color }, sides) {
  if (color || side === undefined) return color && `color-${color}`;
  const names = sides.map((name) => name.toLowerCase());
  const spare = COLORS.filter((it) => !names.includes(it));
  return `color-${names.map((name) => (COLORS.includes(name) ? name : spare.shift()))[side]}`;
}

/**
 * A text at `size`, or smaller if it would be wider than `width`.
 * @type {(middle: import("./types.js").Point, text: string, style: string, size: number, width: number) => SVGElement}
 */
export function fitted(middle, text, style, size, width) {
  const element = caption(middle, text, style);
  element.setAttribute("font-size", String(Math.min(size, width / (0.66 * lengthOf(text)))));
  return element;
}

/** @param {Piece} piece */
function card({ text, side, color }) {
  const box = around(ORIGIN, CARD.width, CARD.height);
  const paper = slab(box, 7, "paper");
  if (!text) return [paper, slab(around(ORIGIN, box.width - 12, box.height - 12), 4, "body")];
  const [, rank, suit] = WITH_SUIT.exec(text) ?? [];
  if (!suit) return [paper, fitted(ORIGIN, text, "word", 32, box.width - 10)];
  const isRed = "♥♦".includes(suit) && side === undefined && !color;
  const style = classes("word", isRed && "color-red");
  // At the left, which shows in a hand. The selector keeps the suit from becoming an emoji.
  return [
    paper,
    fitted({ x: -12, y: -25 }, rank, style, 28, 36),
    fitted({ x: -12, y: 8 }, `${suit}\uFE0E`, style, 36, 60),
  ];
}

/** @param {Piece} piece */
function track({ text = "", progress = 0 }) {
  const rail = around({ x: 0, y: 24 }, TRACK_WIDTH, 14);
  return [
    fitted({ x: 0, y: -10 }, text, "word", 38, TRACK_WIDTH),
    slab(rail, 7, "rail"),
    slab({ ...rail, width: progress * TRACK_WIDTH }, 7, "covered"),
  ];
}

const round = () => [disc(ORIGIN, 24, "body"), disc(ORIGIN, 17, "groove")];

/** @type {Record<NonNullable<Piece["shape"]>, (piece: Piece) => SVGElement[]>} */
const SHAPES = {
  disc: round,
  king: () => [...round(), svg("path", { class: "crown", d: CROWN })],
  stick: () => [slab(around(ORIGIN, 13, 68), 6, "body")],
  card,
  track,
  die: ({ text = "" }) =>
    /^[1-6]?$/.test(text)
      ? dieFace(ORIGIN, Number(text))
      : [...dieFace(ORIGIN, 0), fitted(ORIGIN, text, "pip", 28, 42)],
};

/** @param {Piece} piece */
const word = ({ text = "" }) => [
  fitted(ORIGIN, text, "word", lengthOf(text) > 2 ? 21 : 38, Math.max(54, 14 * lengthOf(text))),
];

/**
 * The outer element can be moved, and the inner one scaled or turned about the piece's middle.
 * @param {Token} token
 * @param {string[]} sides
 */
export function drawPiece({ piece, x, y, scale }, sides) {
  const { shape } = piece;
  const inner = svg("g", {}, ...(shape ? SHAPES[shape] : word)(piece));
  const placed = svg("g", { transform: `translate(${x} ${y}) scale(${scale})` }, inner);
  const color = colorOf(piece, sides) ?? (shape === "die" && "color-white");
  return { outer: svg("g", { class: classes("piece", shape, color) }, placed), inner };
}

/**
 * @param {Piece} piece
 * @param {string[]} sides
 */
export function spokenPiece({ shape, text, side, color }, sides) {
  if (!shape || (shape === "card" && text)) return text;
  const showsText = shape === "die" || shape === "track";
  return classes(color ?? sides[side ?? -1], shape, showsText && text);
}
