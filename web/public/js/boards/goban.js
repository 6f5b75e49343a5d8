// The wooden board of gomoku and Go, with black and white stones on its crossings.

/** @import { Figure, Point } from "./types.js" */
/** @import { GridScene, Place } from "./grid.js" */
/** @import { Child } from "../dom.js" */
import { range, svg } from "../dom.js";
import { EMPTY, layOut } from "./grid.js";
import { around, badge, caption, disc, slab, spokenHint } from "./shapes.js";

const [CELL, MARGIN] = [40, 22];

/**
 * What a game adds to a crossing.
 * @typedef {object} Crossing
 * @property {string} [note] for its spoken name
 * @property {boolean} [isFaint] whether the board shows through its stone
 * @property {() => void} [act] where it is no move
 * @property {string} [refusal]
 */

/** @type {Record<string, string>} */
export const COLOURS = { X: "black", O: "white", [EMPTY]: "empty" };

/** @type {(letters: string, place: Place, rows: number) => string} */
export const pointName = (letters, { row, column }, rows) => letters[column] + (rows - row);

/** @type {(middle: Point, colour: string, isFaint?: boolean) => SVGElement} */
const stoneAt = ({ x, y }, colour, isFaint) =>
  svg(
    "g",
    { class: isFaint ? "faint" : undefined },
    disc({ x: x + 1, y: y + 2 }, 18, "shadow"),
    disc({ x, y }, 18, `stone ${colour}`),
    svg("path", { class: "gleam", d: `M${x - 12} ${y - 3}a12 12 0 0 1 9 -9` }),
  );

/** @type {(place: Place, rows: number, columns: number) => boolean} */
function isStar({ row, column }, rows, columns) {
  /** @type {(index: number, count: number) => "outer" | "middle" | undefined} */
  const line = (index, count) => {
    const inset = count < 12 ? 2 : 3;
    if (index === inset || index === count - 1 - inset) return "outer";
    return 2 * index === count - 1 ? "middle" : undefined;
  };
  const [across, down, size] = [line(row, rows), line(column, columns), Math.min(rows, columns)];
  // Only a large board has stars on its sides.
  return size > 6 && !!across && !!down && (across === down || size >= 15);
}

/**
 * @param {GridScene} scene
 * @param {string} letters of the columns
 * @param {(cells: Point[]) => Child[]} marks the game's own, given each crossing row by row
 * @param {Crossing[]} [crossings] row by row
 * @returns {Figure}
 */
export function goban(scene, letters, marks, crossings = []) {
  const { cells, rows, columns, width, height } = layOut(scene, CELL, MARGIN);
  const along = (/** @type {number} */ index) => MARGIN + (index + 0.5) * CELL;
  const lines = [
    ...range(rows).map((row) => `M${along(0)} ${along(row)}H${along(columns - 1)}`),
    ...range(columns).map((column) => `M${along(column)} ${along(0)}V${along(rows - 1)}`),
  ];
  const art = [
    slab({ x: 0, y: 0, width, height }, 14, "wood"),
    svg("path", { class: "lines", d: lines.join("") }),
    ...range(rows).map((row) => caption({ x: 13, y: along(row) }, rows - row, "coordinate")),
    ...range(columns).map((at) =>
      caption({ x: along(at), y: height - 14 }, letters[at], "coordinate"),
    ),
    ...cells.flatMap((cell) => [
      isStar(cell, rows, columns) && disc(cell, 3.5, "star"),
      cell.stone !== EMPTY && stoneAt(cell, COLOURS[cell.stone], crossings[cell.index]?.isFaint),
      cell.isLast && disc(cell, 6, "last"),
    ]),
    ...marks(cells),
    ...cells.map((cell) => cell.hint && badge(cell, cell.hint, 13)),
  ];
  const mover = scene.mover ?? "";
  const targets = cells.map(({ stone, choice, hint, index, ...cell }) => ({
    key: pointName(letters, cell, rows),
    label: [
      pointName(letters, cell, rows),
      COLOURS[stone],
      crossings[index]?.note,
      spokenHint(hint),
    ],
    box: around(cell, CELL),
    act: choice ? () => scene.play(choice.move) : crossings[index]?.act,
    refusal: crossings[index]?.refusal,
    preview: choice && stoneAt(cell, COLOURS[mover] ?? mover),
  }));
  return { width, height, art, targets };
}
