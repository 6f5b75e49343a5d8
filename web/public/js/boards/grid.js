// What the three games of stones on a grid share.

/** @import { Point, Scene } from "./types.js" */
import { svg } from "../dom.js";

/** @typedef {{row: number, column: number}} Place */
/** @typedef {Scene<string[], Place>} GridScene */

export const EMPTY = ".";

/**
 * Each cell with all that the scene says of it, row by row.
 * @param {GridScene} scene
 * @param {number} size of a cell
 * @param {number} margin around the grid
 */
export function layOut({ position, choices, hints, last }, size, margin) {
  const [rows, columns] = [position.board.length, position.board[0].length];
  // A guest with no API key gets no detail of another's move.
  const earlier = last?.move_detail ? undefined : /** @type {string[]} */ (last?.before?.board);
  const cells = [...position.board.join("")].map((stone, index) => {
    const [row, column] = [Math.floor(index / columns), index % columns];
    const isHere = (/** @type {Place | undefined} */ place) =>
      place?.row === row && place.column === column;
    return {
      x: margin + (column + 0.5) * size,
      y: margin + (row + 0.5) * size,
      index,
      row,
      column,
      stone,
      choice: choices.find(({ detail }) => isHere(detail)),
      hint: hints.find(({ detail }) => isHere(detail)),
      isLast: isHere(last?.move_detail) || (stone !== EMPTY && earlier?.[row][column] === EMPTY),
    };
  });
  const [width, height] = [columns, rows].map((count) => count * size + 2 * margin);
  return { cells, rows, columns, width, height };
}

/**
 * @param {GridScene} scene
 * @param {Point[]} cells
 */
export function winningLine({ position }, cells) {
  const points = position.status.line?.map((index) => `${cells[index].x},${cells[index].y}`);
  return points && svg("polyline", { class: "winning-line", points: points.join(" ") });
}
