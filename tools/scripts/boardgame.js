// boardgame.io's MCTSBot on a minimaxd script, as a player:
// `minimaxd match GAME.js --player "lines=node boardgame.js GAME.js"`. Set NODE_ENV=production.

/** @import { Game } from "../../examples/games/game" */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

const fromNodePath = createRequire(import.meta.url);
const { MCTSBot } = fromNodePath("boardgame.io/ai");
const { InitializeGame, ProcessGameConfig } = fromNodePath("boardgame.io/internal");

/** @typedef {Game<unknown, unknown>} Script */
/** @typedef {{G: {state: unknown}}} Context */

/** The script's rules as a boardgame.io game, and a bot for it. @param {string} file */
async function load(file) {
  const module = `data:text/javascript,${encodeURIComponent(readFileSync(file, "utf8"))}`;
  const /** @type {Script} */ script = (await import(module)).default;
  const mover = (/** @type {Context} */ { G }) => script.toMove(G.state);
  const game = ProcessGameConfig({
    disableUndo: true,
    setup: (/** @type {unknown} */ _, /** @type {unknown} */ state) => ({ state }),
    // Reading through Immer's draft would slow the rules down, so they get the plain state.
    moves: {
      play: (
        /** @type {unknown} */ _,
        /** @type {unknown} */ state,
        /** @type {unknown} */ move,
      ) => ({
        state: script.play(state, move),
      }),
    },
    turn: { maxMoves: 1, order: { first: mover, next: mover } },
    endIf(/** @type {Context} */ { G }) {
      const result = script.result(G.state);
      if (typeof result === "number")
        return result === 0 ? { draw: true } : { winner: result > 0 ? "0" : "1" };
    },
  });
  const enumerate = (/** @type {Context["G"]} */ { state }) =>
    script.moves(state).map((move) => ({ move: "play", args: [state, move] }));
  // By default it abandons a playout after 50 moves.
  return { script, game, bot: new MCTSBot({ game, enumerate, playoutDepth: 1000 }) };
}

const { script, game, bot } = await load(process.argv[2]);

for await (const line of createInterface({ input: process.stdin })) {
  const { board, moves = [], time_ms: ms = 1000 } = JSON.parse(line);
  let state = board;
  for (const move of moves) state = script.play(state, move);
  const start = InitializeGame({ game, numPlayers: 2, setupData: state });
  const root = bot.createNode({ state: start, playerID: start.ctx.currentPlayer });
  // The bot's own `play` counts iterations. These are its steps, against a clock.
  const began = performance.now();
  do {
    const leaf = bot.expand(bot.select(root));
    bot.backpropagate(leaf, bot.playout(leaf));
  } while (performance.now() - began < ms);
  let best = root.children[0];
  for (const child of root.children) if (child.visits > best.visits) best = child;
  const best_move = best.parentAction.payload.args[1];
  const elapsed_ms = performance.now() - began;
  console.log(JSON.stringify({ best_move, playouts: root.visits, elapsed_ms }));
}
