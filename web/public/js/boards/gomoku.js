// Gomoku: black and white stones on the crossings of a wooden board.

/** @import { Board, Point } from "./types.js" */
import { range, svg } from "../dom.js";
import { EMPTY, layOut, winningLine } from "./grid.js";
import { around, badge, caption, disc, slab, spokenHint } from "./shapes.js";

const [CELL, MARGIN] = [40, 22];

/** @type {Record<string, string>} */
const COLOURS = { X: "black", O: "white", [EMPTY]: "empty" };

const letter = (/** @type {number} */ column) => String.fromCharCode(97 + column);

/** @type {(index: number, board: string[]) => string} */
const pointName = (index, board) =>
  letter(index % board[0].length) + (board.length - Math.floor(index / board[0].length));

/** @type {(middle: Point, side: string | null) => SVGElement} */
const stoneAt = ({ x, y }, side) =>
  svg(
    "g",
    {},
    disc({ x: x + 1, y: y + 2 }, 18, "shadow"),
    disc({ x, y }, 18, `stone ${COLOURS[side ?? EMPTY]}`),
    svg("path", { class: "gleam", d: `M${x - 12} ${y - 3}a12 12 0 0 1 9 -9` }),
  );

/** @type {Board<string[], import("./grid.js").Place>} */
export const gomoku = {
  help: "Choose an empty crossing; five in a row wins.",
  pauseMs: 300,
  hintCount: 6,
  sideNames: COLOURS,
  moveName: (move, _, { board }) => pointName(Number(move), board),

  draw(scene, show) {
    const { board, to_move } = scene.position;
    const { cells, rows, columns, width, height } = layOut(scene, CELL, MARGIN);
    const along = (/** @type {number} */ index) => MARGIN + (index + 0.5) * CELL;
    const lines = [
      ...range(rows).map((row) => `M${along(0)} ${along(row)}H${along(columns - 1)}`),
      ...range(columns).map((column) => `M${along(column)} ${along(0)}V${along(rows - 1)}`),
    ];
    /** @type {(index: number, count: number) => boolean} */
    const isStar = (index, count) => [3, (count - 1) / 2, count - 4].includes(index);
    const art = [
      slab({ x: 0, y: 0, width, height }, 14, "wood"),
      svg("path", { class: "lines", d: lines.join("") }),
      ...range(rows).map((row) => caption({ x: 13, y: along(row) }, rows - row, "coordinate")),
      ...range(columns).map((at) =>
        caption({ x: along(at), y: height - 14 }, letter(at), "coordinate"),
      ),
      ...cells.flatMap((cell) => [
        isStar(cell.row, rows) && isStar(cell.column, columns) && disc(cell, 3.5, "star"),
        cell.stone !== EMPTY && stoneAt(cell, cell.stone),
        cell.isLast && disc(cell, 6, "last"),
      ]),
      ...cells.map((cell) => cell.hint && badge(cell, cell.hint, 13)),
      winningLine(scene, cells),
    ];
    const targets = cells.map(({ index, stone, choice, hint, ...middle }) => ({
      key: pointName(index, board),
      label: [pointName(index, board), COLOURS[stone], spokenHint(hint)],
      box: around(middle, CELL),
      act: choice && (() => scene.play(choice.move)),
      preview: stoneAt(middle, to_move),
    }));
    show({ width, height, art, targets });
  },
};
