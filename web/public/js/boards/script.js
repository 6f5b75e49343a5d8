// The board of any script: the diagram from its `view`, or else its state and a list of moves.

/** @import { Game } from "../types.js" */
/** @import { Board } from "./types.js" */
import { diagramOf, ScriptFigure } from "./script-figure.js";
import { isLucks, moveName, offersOf } from "./script-moves.js";
import { colorOf } from "./script-pieces.js";

/**
 * @param {Game} game
 * @returns {Board<unknown, import("./script-moves.js").Detail>}
 */
export function scriptBoard({ description }) {
  const least = { width: 0, height: 0, right: 0 };
  return {
    style: "script",
    help: description ?? "",
    pauseMs: 600,
    hintCount: 6,
    flips: true,
    needsBefore: true,
    moveName,
    colorOf: ({ diagram }, side, sides) => diagram && colorOf({ side: sides.indexOf(side) }, sides),
    taken: ({ diagram }, side, sides) => diagram?.taken?.[sides.indexOf(side)],
    showsDie: ({ diagram }) =>
      [diagram?.rows ?? []].flat(3).some((piece) => Object(piece).shape === "die"),
    tally: ({ diagram }) => diagram?.ending ?? "",

    tell(entry) {
      const sayings = Object.entries((isLucks(entry) && entry.before?.diagram?.luck) || {});
      return sayings.find(([move]) => move === String(entry.move))?.[1];
    },

    draw(scene, show) {
      const { position, choices } = scene;
      const diagram = diagramOf(position);
      if (diagram) return new ScriptFigure(scene, diagram, least, show).start();
      const { board } = position;
      const text = JSON.stringify(board, null, JSON.stringify(board).length > 60 ? 1 : 0);
      show({ width: 0, height: 0, art: [], targets: [], text, offers: offersOf(scene, choices) });
    },
  };
}
