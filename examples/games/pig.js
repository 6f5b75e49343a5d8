// A game with dice. Luck's move goes through `play` like any other.

/** @typedef {{scores: number[], pot: number, turn: number, rolling: boolean, goal: number}} State */
/** @typedef {"roll" | "hold" | number} Move */

const DIE = [1, 2, 3, 4, 5, 6].map((move) => ({ move, probability: 1 / 6 }));

/** @type {import("./game").Game<State, Move, {goal: number}>} */
export default {
  title: "Pig",
  description: "Roll a die as often as you dare, then hold to bank the sum. A 1 loses it.",
  sides: ["first", "second"],
  rules: { goal: 100 },

  start: ({ goal }) => ({ scores: [0, 0], pot: 0, turn: 0, rolling: false, goal }),
  toMove: (s) => s.turn,
  chances: (s) => (s.rolling ? DIE : null),
  moves(s) {
    if (s.pot === 0) return ["roll"];
    return s.scores[s.turn] + s.pot >= s.goal ? ["hold"] : ["roll", "hold"];
  },
  play(s, move) {
    if (move === "roll") return { ...s, rolling: true };
    if (move !== "hold" && move > 1) return { ...s, pot: s.pot + move, rolling: false };
    const scores = s.scores.with(s.turn, s.scores[s.turn] + (move === "hold" ? s.pot : 0));
    return { ...s, scores, pot: 0, turn: 1 - s.turn, rolling: false };
  },
  result: ({ scores, goal }) => (scores[0] >= goal ? 1 : scores[1] >= goal ? -1 : null),

  // The turn is worth about 4 points, and a pot that is rolled on is kept about three times in five.
  evaluate({ scores, pot, turn, rolling, goal }) {
    const edge = Math.max(4 + 0.6 * pot, rolling ? 0 : pot - 4);
    const lead = scores[0] - scores[1] + (turn === 0 ? edge : -edge);
    return Math.tanh(lead / (3 * Math.sqrt(2 * goal - scores[0] - scores[1])));
  },
  view: ({ scores, pot, goal }) => ({
    rows: [
      ["first", "second", "pot"],
      [
        { shape: "track", side: 0, text: scores[0], progress: scores[0] / goal },
        { shape: "track", side: 1, text: scores[1], progress: scores[1] / goal },
        // A die with no text shows what luck has just rolled.
        [{ shape: "die" }, { text: pot }],
      ],
    ],
    grid: "none",
    caption: `Reach ${goal} to win. Roll to add to the pot, and hold to bank it. A 1 loses it.`,
    ending: `${Math.max(...scores)} points reach the goal of ${goal}.`,
    luck: { 1: pot > 0 ? `Bust: the pot of ${pot} is lost.` : "Bust." },
  }),
};
