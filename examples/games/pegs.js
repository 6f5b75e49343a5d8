// A puzzle for one, which the engine solves. A move is the holes that a peg jumps from, over and to.

/** @typedef {{pegs: number[]}} State 1 for each hole that has a peg, row by row from the top */

const HOLES = [0, 1, 2, 3, 4].flatMap((row) => Array.from({ length: row + 1 }, (_, n) => [row, n]));
const holeAt = (/** @type {number} */ row, /** @type {number} */ n) =>
  HOLES.findIndex((hole) => hole[0] === row && hole[1] === n);

// prettier-ignore
const DIRECTIONS = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, -1]];
const JUMPS = HOLES.flatMap(([row, n]) =>
  DIRECTIONS.map(([down, right]) => [0, 1, 2].map((k) => holeAt(row + k * down, n + k * right))),
).filter((jump) => !jump.includes(-1));

const PEG = { text: "●", shape: "disc", side: 0 };

/** @param {State} state */
const moves = ({ pegs }) =>
  JUMPS.filter(([from, over, to]) => pegs[from] && pegs[over] && !pegs[to]);

/** @type {import("./game").Game<State, number[], {empty: number}>} */
export default {
  title: "Pegs",
  description: "Jump a peg over another, and take that one off. Leave just one to win.",
  sides: ["player"],
  rules: { empty: 1 },

  start: ({ empty }) => ({ pegs: HOLES.map((_, hole) => Number(hole + 1 !== empty)) }),
  toMove: () => 0,
  moves,
  play: ({ pegs }, jump) => ({
    pegs: pegs.map((peg, hole) => (jump.includes(hole) ? 1 - peg : peg)),
  }),
  // A lone player wins with a payoff above 0.
  result: (s) => (moves(s).length > 0 ? null : [2 - s.pegs.filter(Boolean).length]),

  name: (_, [from, , to]) => `${from + 1}-${to + 1}`,
  view({ pegs }) {
    // Gaps before each row turn the rhombus of a hexagonal grid into a triangle.
    const rows = [4, 3, 2, 1, 0].map((gaps) => Array(gaps).fill(" "));
    HOLES.forEach(([row], hole) => rows[row].push({ ...(pegs[hole] ? PEG : {}), label: hole + 1 }));
    const left = pegs.filter(Boolean).length;
    return {
      rows,
      grid: "hex",
      caption: `Pegs: ${left}. Jump one over another to take that off, until just one is left.`,
      ending: left === 1 ? "Just one peg is left." : `${left} pegs are left, and none can jump.`,
    };
  },
  cells: (_, [from, , to]) => [HOLES[from], HOLES[to]].map(([row, n]) => [row, 4 - row + n]),
};
