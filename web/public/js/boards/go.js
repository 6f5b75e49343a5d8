// Go: the board, its count, and a word before a pass that would leave dead stones standing.

/** @import { Position } from "../types.js" */
/** @import { Board, Point } from "./types.js" */
import { counted } from "../dom.js";
import { COLOURS, goban, pointName } from "./goban.js";
import { EMPTY } from "./grid.js";
import { around, disc, slab } from "./shapes.js";

/** @typedef {import("./grid.js").Place & {captures: unknown[]}} Detail */

const LETTERS = "ABCDEFGHJKLMNOPQRST";
/** A stone looks dead if the other side ends up owning its point by this much, out of 1. */
const DEAD = 0.4;
const MAX_NAMED = 6;

/**
 * Whose area each point is, row by row: `X`, `O` or neither's.
 * @param {string[]} board
 */
function areas(board) {
  const [points, size] = [[...board.join("")], board.length];
  /** @param {string} stone */
  const reach = (stone) => {
    const reached = new Set(points.flatMap((it, at) => (it === stone ? [at] : [])));
    for (const at of reached) {
      const beside = [at % size > 0 ? at - 1 : -1, (at + 1) % size > 0 ? at + 1 : -1];
      for (const next of [at - size, at + size, ...beside]) {
        if (points[next] === EMPTY) reached.add(next);
      }
    }
    return reached;
  };
  const [black, white] = [reach("X"), reach("O")];
  return points.map((_, at) =>
    black.has(at) === white.has(at) ? EMPTY : black.has(at) ? "X" : "O",
  );
}

/** @param {Position<string[]>} position */
function count({ board, rules: { komi } }) {
  const owners = areas(board);
  const [black, white] = ["X", "O"].map((side) => owners.filter((it) => it === side).length);
  const lead = black - white - komi;
  const margin = lead === 0 ? "level" : `${lead > 0 ? "Black" : "White"} by ${Math.abs(lead)}`;
  return `Black ${black}, White ${white} and ${komi} komi: ${margin}.`;
}

/** @type {Board<string[], Detail>} */
export const go = {
  style: "goban",
  help: "Choose an empty crossing. Two passes end the game, and every stone left counts as alive.",
  pauseMs: 300,
  hintCount: 5,
  variants: [9, 13, 19].map((size) => ({ title: `${size}×${size}`, rules: { size } })),
  formats: [{ title: "SGF", extension: "sgf" }],
  moveName: (move) => String(move),
  tally: (position) => (position.status.reason === "passes" ? count(position) : ""),

  tell({ move, move_detail }) {
    if (move === "pass") return "passed";
    const taken = move_detail?.captures.length;
    return taken ? `played ${move}, capturing ${counted(taken, "stone")}` : undefined;
  },

  async doubt(move, position, analyse) {
    if (move !== "pass") return;
    const { board, to_move } = position;
    const { ownership = [] } = await analyse({ top: 1, depth: 8 });
    const [theirs, sign] = to_move === "black" ? ["O", 1] : ["X", -1];
    const dead = ownership.flatMap((owners, row) =>
      owners.flatMap((owner, column) =>
        board[row][column] === theirs && sign * owner > DEAD
          ? [pointName(LETTERS, { row, column }, board.length)]
          : [],
      ),
    );
    if (dead.length === 0) return;
    const stones = counted(
      dead.length,
      `${COLOURS[theirs]} stone looks`,
      `${COLOURS[theirs]} stones look`,
    );
    const where = dead.slice(0, MAX_NAMED).join(", ") + (dead.length > MAX_NAMED ? ", …" : "");
    const rule = "A stone that is not captured counts as alive, and spoils the area around it.";
    return {
      text: `${stones} dead (${where}). ${rule} The count is now ${count(position)}`,
      yes: "Pass anyway",
    };
  },

  draw(scene, show) {
    const { position, last } = scene;
    const isCounted = Boolean(position.passes);
    const stones = position.board.join("");
    /** @param {Point[]} cells */
    const marks = (cells) => [
      ...(isCounted ? areas(position.board) : []).map(
        (owner, at) =>
          owner !== stones[at] && slab(around(cells[at], 13), 2, `area ${COLOURS[owner]}`),
      ),
      ...(last?.move_detail?.captures ?? []).map((point) => {
        const [, letter, rank] = /(\D)(\d+)/.exec(String(point)) ?? [];
        const size = position.board.length;
        return disc(cells[(size - Number(rank)) * size + LETTERS.indexOf(letter)], 11, "captured");
      }),
    ];
    const offers =
      scene.choices.length > 0 ? [{ label: "Pass", act: () => scene.play("pass") }] : [];
    const prompt = isCounted && position.to_move ? `If it ends now: ${count(position)}` : undefined;
    show({ ...goban(scene, LETTERS, marks), offers, prompt });
  },
};
