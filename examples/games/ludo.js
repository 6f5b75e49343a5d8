// A race for two to four, with a die. A token's place is how far it has come: -1 in the yard, 0 to 50
// on the track, then up its own column to 56. A move is the place of the token to move, or "pass".

/** @typedef {{tokens: number[][], turn: number, die: number}} State `die` is 0 until it is rolled */

/** @type {import("./game").Color[]} */
const COLOURS = ["red", "green", "yellow", "blue"];
const YARD = -1;
const TRACK = 52;
const LAST_ON_TRACK = 50;
const HOME = 56;
const DIE = [1, 2, 3, 4, 5, 6].map((move) => ({ move, probability: 1 / 6 }));

/** Two players sit opposite. @param {number} side @param {number} players */
const cornerOf = (side, players) => (players === 2 ? 2 * side : side);

/** The square of the track that a token is on. @param {State} s @param {number} side @param {number} place */
const squareOf = (s, side, place) => (13 * cornerOf(side, s.tokens.length) + place) % TRACK;

/** Nobody is taken on a start square, on the star eight past one, or in a column. @param {number} place */
const isSafe = (place) => place > LAST_ON_TRACK || place % 13 === 0 || place % 13 === 8;

/** @param {State} s @param {number} from @returns {State} */
function advance(s, from) {
  const to = from === YARD ? 0 : from + s.die;
  const square = squareOf(s, s.turn, to);
  const takes = !isSafe(to);
  const tokens = s.tokens.map((places, side) => {
    if (side === s.turn) return places.with(places.indexOf(from), to);
    const hit = (square - squareOf(s, side, 0) + TRACK) % TRACK;
    if (!takes || hit > LAST_ON_TRACK || !places.includes(hit)) return places;
    return places.map((place) => (place === hit ? YARD : place));
  });
  return { ...s, tokens };
}

/** The row and column of a token, on a board of 15 × 15. @param {number} corner @param {number} place */
function cellOf(corner, place) {
  const step = place % 13;
  let [row, column] = [6, step + 1];
  if (step > 4) [row, column] = step < 11 ? [10 - step, 6] : [0, step - 4];
  if (place === YARD) [row, column] = [2, 2];
  if (place > LAST_ON_TRACK) [row, column] = [7, place - LAST_ON_TRACK];
  const turns = corner + (place === YARD || place > LAST_ON_TRACK ? 0 : Math.floor(place / 13));
  for (let turn = 0; turn < turns % 4; turn++) [row, column] = [column, 14 - row];
  return [row, column];
}

const CELLS = COLOURS.flatMap((_, corner) =>
  Array.from({ length: HOME + 2 }, (_, n) => cellOf(corner, YARD + n)),
);

/** Each colour's yard, start square, column and star. A yard has one cell, which fills it. */
const REGIONS = COLOURS.flatMap((color, corner) => {
  const [row, column] = cellOf(corner, YARD).map((at) => (at < 7 ? 0 : 9));
  return [
    { from: [row, column], to: [row + 5, column + 5], color },
    { from: cellOf(corner, 0), color },
    { from: cellOf(corner, LAST_ON_TRACK + 1), to: cellOf(corner, HOME), color },
    { from: cellOf(corner, 8), text: "★" },
  ];
});

/** @type {import("./game").Game<State, number | "pass", {players: number, tokens: number}>} */
export default {
  title: "Ludo",
  description:
    "Bring all your tokens round the board and home. A six brings one out and rolls again, " +
    "and a token that is landed on goes back.",
  rules: { players: 4, tokens: 4 },
  sides({ players }) {
    if (![2, 3, 4].includes(players)) throw new RangeError("players must be 2, 3 or 4");
    return Array.from({ length: players }, (_, side) => COLOURS[cornerOf(side, players)]);
  },

  start: ({ players, tokens }) => ({
    tokens: Array.from({ length: players }, () => Array(tokens).fill(YARD)),
    turn: 0,
    die: 0,
  }),
  toMove: (s) => s.turn,
  chances: (s) => (s.die === 0 ? DIE : null),
  moves({ tokens, turn, die }) {
    const canMove = (/** @type {number} */ place, /** @type {number} */ index) =>
      (place === YARD ? die === 6 : place + die <= HOME) && tokens[turn].indexOf(place) === index;
    const places = tokens[turn].filter(canMove);
    return places.length > 0 ? places : ["pass"];
  },
  play(s, move) {
    if (s.die === 0) return { ...s, die: Number(move) };
    const { tokens } = move === "pass" ? s : advance(s, move);
    return { tokens, turn: s.die === 6 ? s.turn : (s.turn + 1) % tokens.length, die: 0 };
  },
  result({ tokens }) {
    const winner = tokens.findIndex((places) => Math.min(...places) === HOME);
    return winner < 0 ? null : tokens.map((_, side) => Number(side === winner));
  },

  // A whole game is too long to play out, so this guesses each side's chance from how far it has come.
  // A token that can be taken counts for less, and the search sees who is near enough to take it.
  evaluate({ tokens }) {
    const weights = tokens.map((places) => {
      let progress = 0;
      for (const place of places) {
        const worth = place + (place > LAST_ON_TRACK ? 30 : 20);
        if (place !== YARD) progress += isSafe(place) ? worth : 0.9 * worth;
      }
      return Math.exp(progress / 60);
    });
    const total = weights.reduce((sum, weight) => sum + weight);
    return weights.map((weight) => weight / total);
  },

  // For training. It does not matter which of a side's tokens is where, and the state does not say so.
  features({ tokens, turn, die }) {
    const facts = [turn, 4 + die];
    for (let side = 0; side < tokens.length; side++) {
      for (const place of tokens[side]) facts.push(12 + 58 * side + place);
    }
    return facts;
  },

  name(s, from) {
    if (from === "pass") return from;
    return from === YARD ? "enter" : `${from}-${from + s.die}`;
  },
  view({ tokens, turn, die }) {
    const colours = tokens.map((_, side) => COLOURS[cornerOf(side, tokens.length)]);
    const rows = Array.from({ length: 15 }, () => Array(15).fill(" "));
    for (const [row, column] of CELLS) rows[row][column] = "";
    tokens.forEach((places, side) => {
      const token = { text: colours[side][0].toUpperCase(), shape: "disc", color: colours[side] };
      for (const place of places) {
        const [row, column] = cellOf(cornerOf(side, tokens.length), place);
        rows[row][column] = [...rows[row][column], token];
      }
    });
    rows[7][7] = { shape: "die", text: die || undefined, color: colours[turn] };
    const home = tokens.map(
      (places, side) => `${colours[side]} ${places.filter((it) => it === HOME).length}`,
    );
    return {
      rows,
      regions: REGIONS,
      caption: `Home: ${home.join(", ")}. Bring all ${tokens[0].length} home. A six brings one out.`,
      ending: "All the winner's tokens are home.",
    };
  },
  cells(s, from) {
    const path = from === "pass" ? [] : [from, from === YARD ? 0 : from + s.die];
    return path.map((place) => cellOf(cornerOf(s.turn, s.tokens.length), place));
  },
};
