// Connect Four: discs that drop behind a blue frame.

/** @import { Board, Point } from "./types.js" */
import { svg } from "../dom.js";
import { EMPTY, layOut, winningLine } from "./grid.js";
import { badge, caption, disc, slide, spokenHint } from "./shapes.js";

const [CELL, MARGIN, HOLE, FOOT] = [84, 14, 34, 18];

/** @type {Record<string, string>} */
const COLOURS = { X: "red", O: "yellow" };

/** @type {(middle: Point, side: string | null) => SVGElement} */
const counter = (middle, side) =>
  svg(
    "g",
    { class: COLOURS[side ?? ""] },
    disc(middle, HOLE + 1, "rim"),
    // The two differ in more than colour.
    disc(middle, HOLE - 9, "face"),
    side === "O" && disc(middle, HOLE - 19, "face"),
  );

/** @type {(width: number, height: number, holes: Point[]) => SVGElement} */
function frame(width, height, holes) {
  const outline = `M16 0H${width - 16}q16 0 16 16V${height - 16}q0 16 -16 16H16q-16 0 -16 -16V16q0 -16 16 -16z`;
  const half = (/** @type {number} */ way) => `a${HOLE} ${HOLE} 0 0 0 ${way * 2 * HOLE} 0`;
  const cuts = holes.map(({ x, y }) => `M${x - HOLE} ${y}${half(1)}${half(-1)}z`);
  return svg("path", { class: "frame", d: outline + cuts.join("") });
}

/** @type {Board<string[], import("./grid.js").Place>} */
export const connectFour = {
  style: "connect-four",
  help: "Choose a column; four in a row wins.",
  pauseMs: 450,
  sideNames: COLOURS,
  moveName: (move) => `column ${Number(move) + 1}`,
  formats: [
    {
      title: "Columns",
      extension: "txt",
      suits: ({ board, to_move, rules }) =>
        to_move === "X" && rules.columns < 10 && !/[XO]/.test(board.join("")),
      write: ({ history }) => history.map(({ move }) => Number(move) + 1).join(""),
    },
  ],

  draw(scene, show) {
    const { cells, columns, width, height: gridHeight } = layOut(scene, CELL, MARGIN);
    const height = gridHeight + FOOT;
    const filled = cells.filter(({ stone }) => stone !== EMPTY);
    const counters = filled.map((cell) => {
      const shape = counter(cell, cell.stone);
      const fall = { duration: 140 + 40 * cell.row, easing: "ease-in" };
      if (cell.isLast && scene.animates) slide(shape, { x: cell.x, y: -HOLE }, cell, fall);
      return shape;
    });
    const tops = cells.slice(0, columns);
    const art = [
      ...counters,
      frame(width, height, cells),
      ...tops.map(({ x, column }) => caption({ x, y: height - 19 }, column + 1, "coordinate")),
      ...cells.flatMap((cell) => [
        disc(cell, HOLE, cell.isLast ? "last" : "hole"),
        cell.hint ? badge(cell, cell.hint, 19) : cell.choice && disc(cell, 6, "legal"),
      ]),
      winningLine(scene, cells),
    ];
    const targets = tops.map(({ x, column }) => {
      const stack = filled.filter((cell) => cell.column === column).reverse();
      const landing = cells.find((cell) => cell.column === column && cell.choice);
      const contents = stack.map(({ stone }) => COLOURS[stone]).join(" ") || "empty";
      return {
        key: String(column),
        label: [`column ${column + 1}`, contents, spokenHint(landing?.hint)],
        box: { x: x - CELL / 2, y: 4, width: CELL, height: height - 8 },
        act: landing && (() => scene.play(column)),
        preview: landing && counter(landing, scene.position.to_move),
      };
    });
    show({ width, height, art, targets });
  },
};
