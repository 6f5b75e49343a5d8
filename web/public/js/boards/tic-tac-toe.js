// Tic-tac-toe: noughts and crosses on paper.

/** @import { Board, Point } from "./types.js" */
import { range, svg } from "../dom.js";
import { EMPTY, layOut, winningLine } from "./grid.js";
import { around, badge, disc, slab, spokenHint } from "./shapes.js";

const [CELL, MARGIN] = [160, 24];

/** @type {(middle: Point, side: string | null) => SVGElement} */
function mark({ x, y }, side) {
  if (side !== "X") return disc({ x, y }, 43, "mark nought");
  return svg("path", { class: "mark cross", d: `M${x - 39} ${y - 39}l78 78m0 -78l-78 78` });
}

/** @type {Board<string[], import("./grid.js").Place>} */
export const ticTacToe = {
  style: "tic-tac-toe",
  help: "Choose an empty cell.",
  pauseMs: 300,
  moveName: (move) => `cell ${move}`,

  draw(scene, show) {
    const { cells, rows, columns, width, height } = layOut(scene, CELL, MARGIN);
    const edge = (/** @type {number} */ index) => MARGIN + (index + 1) * CELL;
    const lines = [
      ...range(rows - 1).map((row) => `M${MARGIN} ${edge(row)}H${width - MARGIN}`),
      ...range(columns - 1).map((column) => `M${edge(column)} ${MARGIN}V${height - MARGIN}`),
    ];
    const art = [
      slab({ x: 0, y: 0, width, height }, 18, "paper"),
      svg("path", { class: "lines", d: lines.join("") }),
      ...cells.flatMap((cell) => [
        cell.isLast && slab(around(cell, CELL - 22), 14, "last"),
        cell.stone !== EMPTY && mark(cell, cell.stone),
        cell.hint ? badge(cell, cell.hint, 26) : cell.choice && disc(cell, 6, "legal"),
      ]),
      winningLine(scene, cells),
    ];
    const targets = cells.map(({ index, stone, choice, hint, ...middle }) => ({
      key: String(index),
      label: [`cell ${index}`, stone === EMPTY ? "empty" : stone, spokenHint(hint)],
      box: around(middle, CELL),
      act: choice && (() => scene.play(choice.move)),
      preview: mark(middle, scene.position.to_move),
    }));
    show({ width, height, art, targets });
  },
};
