// The board of any script: a grid from its `view` and `cells`, or else its state and a list of moves.

/** @import { Game, Move } from "../types.js" */
/** @import { Board, Choice, Figure, Point, Scene } from "./types.js" */
import { range, svg } from "../dom.js";
import { around, arrow, badge, caption, disc, slab, spokenHint } from "./shapes.js";

/** @typedef {{cells?: [number, number][], name?: string}} Detail */

const [CELL, MARGIN, LETTER] = [60, 8, 13];
/** A small grid is not blown up to fill the page. */
const MIN_WIDTH = 420;

/**
 * @param {Move} move
 * @param {Detail} [detail]
 * @returns {string}
 */
function moveName(move, detail) {
  if (detail?.name) return detail.name;
  if (typeof move !== "object" || move === null) return String(move);
  const part = (/** @type {unknown} */ it) => (typeof it === "object" ? JSON.stringify(it) : it);
  if (Array.isArray(move)) return move.map(part).join("–") || "[]";
  return (
    Object.entries(move)
      .map(([name, it]) => `${name} ${part(it)}`)
      .join(", ") || "{}"
  );
}

/** @param {Detail | undefined} detail */
const keysOf = (detail) => (detail?.cells ?? []).map(String);

/**
 * @param {Scene<unknown, Detail>} scene
 * @param {Choice<Detail>[]} choices
 */
const offersOf = (scene, choices) =>
  choices.map(({ move, detail }) => ({
    label: moveName(move, detail),
    act: () => scene.play(move),
  }));

/**
 * Where the cells lie. Rows may differ in length, and a move may name a cell that the view lacks.
 * @param {Scene<unknown, Detail>} scene
 * @param {string[][]} view
 */
function layOut({ choices, hints, last, isFlipped }, view) {
  const details = [last?.move_detail, ...[...choices, ...hints].map(({ detail }) => detail)];
  const places = [
    ...view.flatMap((texts, row) => texts.map((_, column) => [row, column])),
    ...details.flatMap((detail) => detail?.cells ?? []),
  ];
  const most = (/** @type {number[]} */ numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);
  const [rows, columns] = range(2).map((axis) => 1 + most(places.map((place) => place[axis])));
  const pitch = Math.max(CELL, LETTER * (most(view.flat().map((text) => [...text].length)) + 2));
  const width = Math.max(MIN_WIDTH, columns * pitch + 2 * MARGIN);
  const left = (width - columns * pitch) / 2;
  const cells = new Map(
    places.map(([row, column]) => {
      const [down, across] = isFlipped ? [rows - 1 - row, columns - 1 - column] : [row, column];
      const middle = { x: left + (across + 0.5) * pitch, y: MARGIN + (down + 0.5) * CELL };
      return [String([row, column]), { ...middle, row, column, text: view[row]?.[column] ?? "" }];
    }),
  );
  return { cells, pitch, width, height: rows * CELL + 2 * MARGIN };
}

/**
 * @param {Scene<unknown, Detail>} scene
 * @param {string[][]} view
 * @param {(figure: Figure) => void} show
 */
function drawGrid(scene, view, show) {
  const { choices, hints, last, draft } = scene;
  const { cells, pitch, width, height } = layOut(scene, view);
  /** @param {string[]} path */
  const startingWith = (path) =>
    choices.filter(({ detail }) => path.every((key, at) => keysOf(detail)[at] === key));
  /** @param {string[]} path */
  const enter = (path) => {
    const [only, another] = startingWith(path);
    if (path.length > 0 && !another && keysOf(only.detail).length === path.length) {
      draft.length = 0;
      return scene.play(only.move);
    }
    draft.splice(0, Infinity, ...path);
    drawGrid(scene, view, show);
  };
  const open = startingWith(draft);
  const next = new Set(open.map(({ detail }) => keysOf(detail)[draft.length]));
  const first = new Set(choices.map(({ detail }) => keysOf(detail)[0]));
  const ends = hints.map(({ detail }) => keysOf(detail).at(-1));
  const hintAt = (/** @type {string} */ key) => hints[ends.indexOf(key)];

  const tiles = [...cells].flatMap(([key, cell]) => {
    const box = around(cell, pitch - 2, CELL - 2);
    const mark = draft.includes(key)
      ? "selected"
      : keysOf(last?.move_detail).includes(key) && "last";
    return [
      slab(box, 6, (cell.row + cell.column) % 2 ? "tile odd" : "tile"),
      mark && slab(box, 6, mark),
      next.has(key) && slab(around(cell, pitch - 10, CELL - 10), 6, "legal"),
      caption(cell, cell.text, [...cell.text].length > 1 ? "word" : "letter"),
    ];
  });
  const arrows = hints.flatMap(({ detail, isBest }) => {
    const path = keysOf(detail).map((key) => /** @type {Point} */ (cells.get(key)));
    return path.slice(1).map((to, at) => arrow(path[at], to, 7, isBest ? "best" : ""));
  });
  const badges = [...cells].map(
    ([key, { x, y }]) => hintAt(key) && badge({ x, y: y + 15 }, hintAt(key), 14),
  );
  const targets = [...cells].map(([key, cell]) => {
    const path = next.has(key) ? [...draft, key] : first.has(key) && key !== draft[0] ? [key] : [];
    const marks = [draft.includes(key) && "selected", next.has(key) && "legal move"];
    return {
      key,
      label: [
        `row ${cell.row} column ${cell.column}`,
        cell.text || "empty",
        ...marks,
        spokenHint(hintAt(key)),
      ],
      box: around(cell, pitch, CELL),
      act: path.length > 0 || draft.length > 0 ? () => enter(path) : undefined,
      preview: next.has(key) && disc(cell, 20, "glow"),
    };
  });
  const undo = draft.length > 0 ? () => enter(draft.slice(0, -1)) : undefined;
  // Moves with no cell left to click: a pass, or several that end on the same cell.
  const offers = offersOf(
    scene,
    open.filter(({ detail }) => keysOf(detail).length === draft.length),
  );
  const art = [svg("g", {}, ...tiles), ...arrows, ...badges];
  show({ width, height, art, targets, offers, undo, cancel: undo });
}

/**
 * @param {Game} game
 * @returns {Board<unknown, Detail>}
 */
export const scriptBoard = ({ description }) => ({
  style: "script",
  help: description ?? "",
  pauseMs: 600,
  hintCount: 6,
  flips: true,
  moveName,

  draw(scene, show) {
    const { view, board } = scene.position;
    if (view?.flat().length) return drawGrid(scene, view, show);
    const text = JSON.stringify(board, null, JSON.stringify(board).length > 60 ? 1 : 0);
    show({
      width: 0,
      height: 0,
      art: [],
      targets: [],
      text,
      offers: offersOf(scene, scene.choices),
    });
  },
});
