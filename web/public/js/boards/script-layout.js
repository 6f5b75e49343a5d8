// Where the cells of a script's diagram lie.

/** @import { Diagram, Piece, Region } from "../types.js" */
/** @import { Box, Point } from "./types.js" */
import { around, centre } from "./shapes.js";

/**
 * @typedef {object} Place a cell, at its middle
 * @property {string} key
 * @property {number} row
 * @property {number} column
 * @property {number} x
 * @property {number} y
 * @property {Box} box
 * @property {Token[]} tokens
 * @property {string} [label]
 * @property {boolean} [isInHand]
 */

/** @typedef {Point & {piece: Piece, scale: number, key: string}} Token a piece, where it is drawn */
/** @typedef {ReturnType<typeof cellsOf>} Cells */
/** @typedef {ReturnType<typeof layOut>} Layout */
/** @typedef {{width: number, height: number, right: number}} Room a cell's size, and the last column */

/**
 * @typedef {object} Options
 * @property {number[][]} named the cells of the moves on show
 * @property {boolean} isTurned
 * @property {Room} least what earlier positions took, so that the board does not shrink as pieces leave it
 */

export const CELL = 60;
export const CARD = { width: 66, height: 92 };
export const TRACK_WIDTH = 140;
const HEX_HEIGHT = CELL / Math.cos(Math.PI / 6);
const [MARGIN, LETTER, LABEL_HEIGHT, EDGE] = [10, 13, 22, 12];
/** A small board is not blown up to fill the page. */
const MIN_WIDTH = 420;
/** Room for 13 cards, which keeps the board's size as they are played. */
const HAND_WIDTH = 620;
/** The least of a card that the next leaves showing. */
const MIN_CARD_STEP = 40;
const GAP = " ";

/** @param {number[]} numbers */
const most = (numbers, least = 0) => numbers.reduce((a, b) => Math.max(a, b), least);

/** @param {string} [text] */
export const lengthOf = (text = "") => [...text].length;

/** @param {Diagram["rows"][0][0]} cell */
const partsOf = (cell) => (typeof cell === "string" ? [{ text: cell }] : [cell].flat());

/** @param {Piece} piece */
const isDrawn = ({ shape, text }) => !!(shape ?? text?.trim());

/** @param {Piece} piece */
function sizeOf({ shape, text }) {
  if (shape === "card") return { width: CARD.width + 10, height: CARD.height + 10 };
  if (shape === "track") return { width: TRACK_WIDTH + 20, height: 84 };
  if (shape === "stick") return { width: 50, height: 84 };
  return { width: shape ? CELL : Math.max(CELL, LETTER * (lengthOf(text) + 2)), height: CELL };
}

/**
 * The first and last of a region's rows, and of its columns.
 * @param {Region} region
 */
export const spansOf = ({ from, to = from }) =>
  [0, 1].map((axis) => [Math.min(from[axis], to[axis]), Math.max(from[axis], to[axis])]);

/** @type {(region: Region, cell: {row: number, column: number}) => boolean} */
export function contains(region, { row, column }) {
  const [[top, bottom], [left, right]] = spansOf(region);
  return row >= top && row <= bottom && column >= left && column <= right;
}

/**
 * All but the gaps. A move may name a cell that the rows lack.
 * @param {Diagram} diagram
 * @param {number[][]} named
 */
function cellsOf({ rows, grid }, named) {
  const isCard = (/** @type {Piece[]} */ parts) => parts.length === 1 && parts[0].shape === "card";
  const cells = rows.flatMap((cells, row) => {
    const isInHand = grid === "none" && cells.map(partsOf).every(isCard);
    return cells.flatMap((cell, column) =>
      cell === GAP && grid !== "texts" ? [] : [{ row, column, isInHand, parts: partsOf(cell) }],
    );
  });
  const byKey = new Map(cells.map((cell) => [String([cell.row, cell.column]), cell]));
  for (const [row, column] of named) {
    const key = String([row, column]);
    if (!byKey.has(key)) byKey.set(key, { row, column, isInHand: false, parts: [] });
  }
  return [...byKey].map(([key, { parts, ...cell }]) => ({
    ...cell,
    key,
    pieces: parts.filter(isDrawn),
    label: parts.find(({ label }) => label)?.label,
  }));
}

/**
 * The size of a cell, which is that of the largest.
 * @param {Cells} cells
 * @param {Diagram["grid"]} grid
 * @param {Room} least
 */
function cellSize(cells, grid, least) {
  if (grid === "hex") return { width: CELL, height: HEX_HEIGHT };
  if (grid !== "none") {
    const sizes = cells.flatMap(({ pieces }) =>
      pieces.filter(({ shape }) => shape !== "stick").map(sizeOf),
    );
    return {
      width: most(
        sizes.map((it) => it.width),
        CELL,
      ),
      height: most(
        sizes.map((it) => it.height),
        CELL,
      ),
    };
  }
  const widths = cells.map(({ pieces, label }) =>
    Math.max(
      pieces.reduce((sum, piece) => sum + sizeOf(piece).width, 0),
      LETTER * lengthOf(label),
    ),
  );
  const heights = cells.flatMap(({ pieces }) => pieces.map((piece) => sizeOf(piece).height));
  const room = cells.some(({ label }) => label) ? LABEL_HEIGHT : 0;
  return {
    width: most(widths, least.width) || CELL,
    height: Math.max(most(heights, CELL) + room, least.height),
  };
}

/**
 * Pieces stand side by side where there is no grid, and otherwise shrink to share their cell.
 * @param {Piece[]} pieces
 * @param {Box} box
 * @param {Diagram["grid"]} grid
 */
function arrange(pieces, box, grid) {
  const across = grid === "none" ? pieces.length : Math.ceil(Math.sqrt(pieces.length));
  const down = Math.ceil(pieces.length / across);
  const side = Math.min(box.width, box.height);
  const step = grid === "none" ? box.width / across : Math.min(side / across, 1.6 * CELL);
  const { x, y } = centre(box);
  return pieces.map((piece, at) => {
    const { width, height } = sizeOf(piece);
    const fit = Math.min(box.width / across / width, box.height / down / height, 1.3);
    return {
      piece,
      x: x + ((at % across) - (across - 1) / 2) * step,
      y: y + (Math.floor(at / across) - (down - 1) / 2) * step,
      scale: grid === "none" ? 1 : fit,
    };
  });
}

/**
 * The figure's size, and the middle of any cell, on the board or off it.
 * @param {Diagram} diagram
 * @param {Cells} cells
 * @param {Options} options
 */
function frameOf({ rows, grid, labels, regions = [] }, cells, { isTurned, least }) {
  const [isHex, isBare] = [grid === "hex", grid === "none"];
  const size = cellSize(cells, grid, least);
  const across = (/** @type {number[]} */ [row, column]) => column + (isHex ? row / 2 : 0);
  const rowStep = size.height * (isHex ? 0.75 : 1);

  const fixed = cells.filter(({ isInHand }) => !isInHand).map(({ row, column }) => [row, column]);
  const counts = [rows.length, 1].map((count, axis) =>
    most(
      fixed.map((at) => at[axis] + 1),
      count,
    ),
  );
  // A region may reach past its cells, but one that marks an edge lies in the margin.
  const corners = regions.flatMap(({ from, to = from }) => [from, to]);
  const inner = corners.filter((corner) =>
    corner.every((at, axis) => at >= 0 && at < counts[axis]),
  );
  const edge = inner.length < corners.length ? EDGE : 0;
  const offsets = [...fixed, ...inner].map(across);
  const right = most(offsets, least.right);
  const left = isBare ? 0 : offsets.reduce((a, b) => Math.min(a, b), right);
  const bottom = Math.max(counts[0] - 1, 0);

  const indent =
    MARGIN + edge + (labels?.rows.length ? 10 * most(labels.rows.map(lengthOf)) + 12 : 0);
  const top = MARGIN + edge + (labels?.columns.length ? LABEL_HEIGHT : 0);
  const gridWidth = indent + (right - left + 1) * size.width + edge + MARGIN;
  const steps = most(cells.map(({ isInHand, column }) => (isInHand ? column : 0)));
  const handWidth = Math.max(HAND_WIDTH, steps * MIN_CARD_STEP + CARD.width + 2 * MARGIN);
  const hasCards = isBare && size.height > CARD.height;
  const width = Math.max(MIN_WIDTH, gridWidth, hasCards ? handWidth : 0);
  const height = top + bottom * rowStep + size.height + edge + MARGIN;

  /** @type {(row: number, column: number) => Point} */
  const pointAt = (row, column) => {
    const offset = isTurned ? right - across([row, column]) : across([row, column]) - left;
    return {
      x: (width - gridWidth) / 2 + indent + (offset + 0.5) * size.width,
      y: top + size.height / 2 + (isTurned ? bottom - row : row) * rowStep,
    };
  };
  /** @param {Region} region */
  const boxOf = (region) => {
    const [a, b] = [region.from, region.to ?? region.from].map(([row, column]) =>
      pointAt(row, column),
    );
    const middle = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
    return around(middle, Math.abs(a.x - b.x) + size.width, Math.abs(a.y - b.y) + size.height);
  };
  return { size, counts, edge, width, height, pointAt, boxOf, room: { ...size, right } };
}

/**
 * @param {Diagram} diagram
 * @param {Options} options
 */
export function layOut(diagram, options) {
  const { rows, grid = "square", regions = [] } = diagram;
  const cells = cellsOf(diagram, options.named);
  const frame = frameOf(diagram, cells, options);
  const { size, width, pointAt, boxOf } = frame;
  /** @type {Map<string, Region>} by the key of the one cell in it */
  const filled = new Map();
  for (const region of grid === "hex" ? [] : regions) {
    const [only, another] = cells.filter((cell) => contains(region, cell));
    const isLarge = spansOf(region).every(([first, last]) => last > first);
    if (only && !another && isLarge) filled.set(only.key, region);
  }

  /** @param {Cells[0]} cell */
  function boxFor({ key, row, column, isInHand, label }) {
    const [middle, region] = [pointAt(row, column), filled.get(key)];
    if (region) {
      const box = boxOf(region);
      return around(centre(box), 0.7 * box.width, 0.7 * box.height);
    }
    if (isInHand) {
      const last = rows[row].length - 1;
      const step = Math.min(CARD.width + 6, (width - 2 * MARGIN - CARD.width) / Math.max(last, 1));
      const x = width / 2 + (column - last / 2) * step;
      return around({ x, y: middle.y }, CARD.width, CARD.height);
    }
    const box = around(middle, size.width, size.height);
    return grid === "none" && label ? { ...box, height: box.height - LABEL_HEIGHT } : box;
  }
  /** @type {Map<string, Place>} */
  const places = new Map(
    cells.map((cell) => {
      const { pieces, ...rest } = cell;
      const box = boxFor(cell);
      const inside = grid === "hex" ? around(centre(box), (cell.label ? 0.75 : 0.9) * CELL) : box;
      const tokens = arrange(pieces, inside, grid).map((token) => ({ ...token, key: cell.key }));
      return [cell.key, { ...rest, ...centre(box), box, tokens }];
    }),
  );
  return { ...frame, grid, places, filled, isTurned: options.isTurned };
}
