// A game that is won by a margin, with an `evaluate`, on bitboards, which are much faster than an array.
// A move is 8 × row + column, or "pass". That number's bit marks the square in a set of squares,
// which is a pair of 32-bit numbers: rows 0 to 3, and rows 4 to 7.

/** @typedef {number[]} Squares */
/** @typedef {{discs: Squares[], turn: number}} State black's discs, and white's */

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];
const STEPS = [1, 7, 8, 9];
const INNER_COLUMNS = 0x7e7e7e7e;
const BLACK_START = [1 << 28, 1 << (35 - 32)];
const WHITE_START = [1 << 27, 1 << (36 - 32)];

/** @param {Squares} squares @param {number} square */
const has = (squares, square) => (squares[square >> 5] >>> square) & 1;

/** @param {Squares} squares */
function count(squares) {
  let total = 0;
  for (let bits = squares[0]; bits; bits &= bits - 1) total++;
  for (let bits = squares[1]; bits; bits &= bits - 1) total++;
  return total;
}

/**
 * The empty squares that lie past a run of `other`, as seen from `own`.
 * @param {Squares} own @param {Squares} other
 */
function placements(own, other) {
  let low = 0;
  let high = 0;
  for (let n = 0; n < 4; n++) {
    const step = STEPS[n];
    const carry = 32 - step;
    // A run that is not straight up or down cannot go on past the side of the board.
    const overLow = step === 8 ? other[0] : other[0] & INNER_COLUMNS;
    const overHigh = step === 8 ? other[1] : other[1] & INNER_COLUMNS;
    let a = (own[0] << step) & overLow;
    let b = ((own[1] << step) | (own[0] >>> carry)) & overHigh;
    for (; a | b; a &= overLow, b &= overHigh) {
      high |= b = (b << step) | (a >>> carry);
      low |= a <<= step;
    }
    a = ((own[0] >>> step) | (own[1] << carry)) & overLow;
    b = (own[1] >>> step) & overHigh;
    for (; a | b; a &= overLow, b &= overHigh) {
      low |= a = (a >>> step) | (b << carry);
      high |= b >>>= step;
    }
  }
  return [low & ~(own[0] | other[0]), high & ~(own[1] | other[1])];
}

/**
 * The discs that `own` flips from `square`.
 * @param {Squares} own @param {Squares} other @param {number} square
 */
function flips(own, other, square) {
  const flipped = [0, 0];
  const sideways = [other[0] & INNER_COLUMNS, other[1] & INNER_COLUMNS];
  for (let n = 0; n < 8; n++) {
    const step = n < 4 ? STEPS[n] : -STEPS[n - 4];
    const over = n % 4 === 2 ? other : sideways;
    let to = square + step;
    while ((over[to >> 5] >>> to) & 1) to += step;
    if (to === square + step || !has(own, to)) continue;
    while ((to -= step) !== square) flipped[to >> 5] |= 1 << to;
  }
  return flipped;
}

// Each corner, the square diagonally next to it, and the two beside it.
const CORNERS = [0, 9, 1, 8, 7, 14, 6, 15, 56, 49, 48, 57, 63, 54, 55, 62];

/**
 * Moves to choose from and corners are good, and the squares that give a corner away are bad.
 * @param {Squares} own @param {Squares} other
 */
function worth(own, other) {
  let sum = count(placements(own, other));
  for (let n = 0; n < 16; n += 4) {
    const beside = has(own, CORNERS[n + 2]) + has(own, CORNERS[n + 3]);
    if (has(own, CORNERS[n])) sum += 12 + 2 * beside;
    else if (!has(other, CORNERS[n])) sum -= 6 * has(own, CORNERS[n + 1]) + 1.5 * beside;
  }
  return sum;
}

/** @type {import("./game").Game<State, number | "pass">} */
export default {
  title: "Reversi",
  description: "Outflank your rival's discs to flip them. The side with more at the end wins.",
  sides: ["black", "white"],
  margin: true,

  start: () => ({ discs: [BLACK_START, WHITE_START], turn: 0 }),
  toMove: (s) => s.turn,
  moves({ discs, turn }) {
    const squares = placements(discs[turn], discs[1 - turn]);
    const moves = [];
    for (let half = 0; half < 2; half++) {
      for (let bits = squares[half]; bits; bits &= bits - 1) {
        moves.push(32 * half + 31 - Math.clz32(bits & -bits));
      }
    }
    return moves.length > 0 ? moves : ["pass"];
  },
  play({ discs, turn }, square) {
    if (square === "pass") return { discs, turn: 1 - turn };
    const flipped = flips(discs[turn], discs[1 - turn], square);
    const black = [discs[0][0] ^ flipped[0], discs[0][1] ^ flipped[1]];
    const white = [discs[1][0] ^ flipped[0], discs[1][1] ^ flipped[1]];
    (turn === 0 ? black : white)[square >> 5] |= 1 << square;
    return { discs: [black, white], turn: 1 - turn };
  },
  result({ discs }) {
    for (let side = 0; side < 2; side++) {
      const squares = placements(discs[side], discs[1 - side]);
      if (squares[0] | squares[1]) return null;
    }
    return count(discs[0]) - count(discs[1]);
  },

  evaluate: ({ discs }) => 2 * (worth(discs[0], discs[1]) - worth(discs[1], discs[0])),
  name: (_, square) => (square === "pass" ? square : "abcdefgh"[square & 7] + ((square >> 3) + 1)),
  view({ discs }) {
    /** @param {number} square @returns {import("./game").Cell} */
    function cell(square) {
      const side = discs.findIndex((own) => has(own, square));
      return side < 0 ? "" : { text: "●○"[side], shape: "disc", side };
    }
    const [black, white] = discs.map(count);
    return {
      rows: EIGHT.map((row) => EIGHT.map((n) => cell(8 * row + n))),
      labels: { rows: [..."12345678"], columns: [..."abcdefgh"] },
      regions: [{ from: [0, 0], to: [7, 7], color: "green" }],
      taken: [black, white],
      caption: `Black ${black}, White ${white}. Outflank discs to flip them. Most discs wins.`,
      ending: `Neither side can move, at ${black} discs to ${white}.`,
    };
  },
  cells: (_, square) => (square === "pass" ? [] : [[square >> 3, square & 7]]),
};
