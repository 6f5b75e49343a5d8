// The wooden board of gomoku and Go, with black and white stones on its crossings.

/** @import { Figure, Point } from "./types.js" */
/** @import { GridScene, Place } from "./grid.js" */
/** @import { Child } from "../dom.js" */
import { range, svg } from "../dom.js";
import { EMPTY, layOut } from "./grid.js";
import { around, badge, caption, disc, slab, spokenHint } from "./shapes.js";

const [CELL, MARGIN] = [40, 22];

/** @type {Record<string, string>} */
export const COLOURS = { X: "black", O: "white", [EMPTY]: "empty" };

/** @type {(letters: string, place: Place, rows: number) => string} */
export const pointName = (letters, { row, column }, rows) => letters[column] + (rows - row);

/** @type {(middle: Point, colour: string) => SVGElement} */
const stoneAt = ({ x, y }, colour) =>
  svg(
    "g",
    {},
    disc({ x: x + 1, y: y + 2 }, 18, "shadow"),
    disc({ x, y }, 18, `stone ${colour}`),
    svg("path", { class: "gleam", d: `M${x - 12} ${y - 3}a12 12 0 0 1 9 -9` }),
  );

/** @type {(index: number, count: number) => boolean} */
function isStar(index, count) {
  const inset = count < 12 ? 2 : 3;
  return count > 6 && [inset, (count - 1) / 2, count - 1 - inset].includes(index);
}

/**
 * @param {GridScene} scene
 * @param {string} letters of the columns
 * @param {(cells: Point[]) => Child[]} marks the game's own, given each crossing row by row
 * @returns {Figure}
 */
export function goban(scene, letters, marks) {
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
      isStar(cell.row, rows) && isStar(cell.column, columns) && disc(cell, 3.5, "star"),
      cell.stone !== EMPTY && stoneAt(cell, COLOURS[cell.stone]),
      cell.isLast && disc(cell, 6, "last"),
    ]),
    ...marks(cells),
    ...cells.map((cell) => cell.hint && badge(cell, cell.hint, 13)),
  ];
  const mover = scene.mover ?? "";
  const targets = cells.map(({ stone, choice, hint, ...cell }) => ({
    key: pointName(letters, cell, rows),
    label: [pointName(letters, cell, rows), COLOURS[stone], spokenHint(hint)],
    box: around(cell, CELL),
    act: choice && (() => scene.play(choice.move)),
    preview: choice && stoneAt(cell, COLOURS[mover] ?? mover),
  }));
  return { width, height, art, targets };
}
