// The smallest example. It has no `evaluate`, and the engine solves it.

/** @typedef {{heaps: number[], turn: number, misere: boolean}} State */
/** @typedef {{heap: number, take: number}} Move */

/** @type {import("./game").Game<State, Move, {heaps: number[], misere: boolean}>} */
export default {
  title: "Nim",
  description: "Take any number of sticks from one heap. The last stick wins, or in misère loses.",
  sides: ["first", "second"],
  rules: { heaps: [3, 4, 5], misere: false },

  start: ({ heaps, misere }) => ({ heaps, turn: 0, misere }),
  toMove: (s) => s.turn,
  moves: (s) =>
    s.heaps.flatMap((size, heap) =>
      Array.from({ length: size }, (_, n) => ({ heap, take: n + 1 })),
    ),
  play: (s, { heap, take }) => ({
    ...s,
    heaps: s.heaps.with(heap, s.heaps[heap] - take),
    turn: 1 - s.turn,
  }),
  result(s) {
    if (s.heaps.some((size) => size > 0)) return null;
    const winner = s.misere ? s.turn : 1 - s.turn;
    return winner === 0 ? 1 : -1;
  },

  // The order of the heaps does not matter, so the engine need look at only one of them.
  key: (s) => s.heaps.toSorted().join(),
  check(s) {
    const isHeap = (/** @type {number} */ size) => Number.isInteger(size) && size >= 0;
    if (!Array.isArray(s.heaps) || !s.heaps.every(isHeap)) return "heaps must be whole numbers";
    if (s.turn !== 0 && s.turn !== 1) return "turn must be 0 or 1";
  },
  name: (_, { heap, take }) => `${take} from heap ${heap + 1}`,
  view: ({ heaps, misere }) => ({
    rows: heaps.map((size) => Array(size).fill({ shape: "stick" })),
    grid: "none",
    labels: { rows: heaps.map((_, heap) => `Heap ${heap + 1}`) },
    caption: `Take a stick and all to its right. The last stick ${misere ? "loses" : "wins"}.`,
    ending: `The ${misere ? "loser" : "winner"} took the last stick.`,
  }),
  cells: (s, { heap, take }) => [[heap, s.heaps[heap] - take]],
};
