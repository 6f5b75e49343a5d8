// A card game for four, with hidden hands. A move is a card, such as "QS", or luck's shuffled deck.

/**
 * @typedef {object} Table what everyone sees
 * @property {string[]} played every card so far, in order
 * @property {number[]} points
 * @property {string[]} voids for each side, the suits that it has failed to follow
 * @property {number} toPass the cards still to be passed, by all sides together
 * @property {number} pass how many seats to the left they go
 * @property {number} turn
 */
/** @typedef {Table & {hands: string[][], passed: string[][]}} State */
/** @typedef {Table & {hand: string[], gave: string[], sizes: number[]}} Observation */

const SIDES = ["south", "west", "north", "east"];
const RANKS = "23456789TJQKA";
const DECK = [..."CDSH"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const /** @type {Record<string, string>} */ SYMBOLS = { C: "♣", D: "♦", S: "♠", H: "♥" };
const WAYS = ["", "to the left", "across", "to the right"];

const rank = (/** @type {string} */ card) => RANKS.indexOf(card[0]);
const penalty = (/** @type {string} */ card) => (card[1] === "H" ? 1 : card === "QS" ? 13 : 0);
const sorted = (/** @type {string[]} */ cards) => DECK.filter((card) => cards.includes(card));
const trickOf = (/** @type {Table} */ { played }) => played.slice(played.length & ~3);
const shown = (/** @type {string} */ card) => card[0].replace("T", "10") + SYMBOLS[card[1]];

/** The card that takes a trick. @param {string[]} trick */
const top = (trick) => trick.reduce((a, b) => (b[1] === a[1] && rank(b) > rank(a) ? b : a));

/** @param {State} s */
function moves(s) {
  const hand = s.hands[s.turn];
  const count = s.played.length;
  if (s.toPass > 0) return hand;
  if (count === 0) return ["2C"];
  let legal = hand;
  if (count % 4 > 0) {
    const led = s.played[count & ~3][1];
    legal = hand.filter((card) => card[1] === led);
    if (legal.length === 0 && count < 4) legal = hand.filter((card) => penalty(card) === 0);
  } else if (!s.points.some(Boolean)) {
    legal = hand.filter((card) => card[1] !== "H");
  }
  return legal.length > 0 ? legal : hand;
}

/** The state in which the holder of the two of clubs is to lead. @param {State} s */
const opened = (s) => ({ ...s, turn: s.hands.findIndex((hand) => hand.includes("2C")) });

/** @param {State} s @param {string | string[]} card @returns {State} */
function play(s, card) {
  if (typeof card !== "string") {
    const hands = SIDES.map((_, side) => sorted(card.slice(13 * side, 13 * side + 13)));
    return s.toPass > 0 ? { ...s, hands } : opened({ ...s, hands });
  }
  const { turn, pass } = s;
  const hands = s.hands.with(turn, s.hands[turn].toSpliced(s.hands[turn].indexOf(card), 1));
  if (s.toPass > 0) {
    const passed = s.passed.with(turn, [...s.passed[turn], card]);
    const next = { ...s, hands, passed, toPass: s.toPass - 1, turn: ((13 - s.toPass) / 3) >> 0 };
    if (next.toPass > 0) return next;
    const received = (/** @type {number} */ side) => passed[(side + 4 - pass) % 4];
    return opened({ ...next, hands: hands.map((hand, side) => hand.concat(received(side))) });
  }
  const played = s.played.concat(card);
  const led = played[s.played.length & ~3][1];
  const voids = card[1] === led ? s.voids : s.voids.with(turn, s.voids[turn] + led);
  const next = { ...s, hands, played, voids, turn: (turn + 1) % 4 };
  if (played.length % 4 > 0) return next;
  const trick = played.slice(-4);
  const taker = (next.turn + trick.indexOf(top(trick))) % 4;
  const taken = trick.reduce((sum, each) => sum + penalty(each), s.points[taker]);
  return { ...next, points: s.points.with(taker, taken), turn: taker };
}

/** @param {string} card @returns {import("./game").Piece} */
const face = (card) => ({ shape: "card", text: shown(card) });

/** Each side's card in the latest trick, which stays on show until the next is led. @param {Table} table */
function onTable({ played, turn }) {
  const trick = played.slice((played.length - 1) & ~3);
  // Whoever takes a trick has the turn.
  const leader = turn - (trick.length === 4 ? trick.indexOf(top(trick)) : trick.length);
  return SIDES.map((_, side) => trick[(side - leader + 4) % 4]);
}

/** @type {import("./game").Game<State, any, {pass: number}, Observation>} */
export default {
  title: "Hearts",
  description:
    "Pass three cards, then follow suit and avoid tricks with hearts (1 each) or the queen of " +
    "spades (13). Take them all, and the others get 26.",
  sides: SIDES,
  rules: { pass: 1 },

  start: ({ pass }) => ({
    hands: [],
    passed: [[], [], [], []],
    played: [],
    points: [0, 0, 0, 0],
    voids: ["", "", "", ""],
    toPass: pass & 3 ? 12 : 0,
    pass: pass & 3,
    turn: 0,
  }),
  luck: (s, random) => (s.hands.length === 0 ? random.shuffle(DECK) : null),
  toMove: (s) => s.turn,
  moves,
  play,
  result({ played, points }) {
    if (played.length < 52) return null;
    return points.map((own) => (points.includes(26) ? own - 26 : -own));
  },

  observe({ hands, passed, ...table }, side) {
    const sizes = hands.map((hand) => hand.length);
    if (side === null) return { ...table, hand: [], gave: [], sizes };
    return { ...table, hand: sorted(hands[side] ?? []), gave: passed[side], sizes };
  },
  reveal: (s, card) => (s.hands.length === 0 || s.toPass > 0 ? null : card),
  // Deals the cards that `side` has not seen, so that nobody holds a suit that it has failed to follow.
  determinize({ hand, gave, sizes, ...table }, side, random) {
    const seen = new Set([...hand, ...gave, ...table.played]);
    const unseen = DECK.filter((card) => !seen.has(card));
    const known = SIDES.map((_, own) => (own === side ? hand : []));
    if (table.toPass === 0 && table.pass > 0) {
      known[(side + table.pass) % 4] = gave.filter((card) => !table.played.includes(card));
    }
    // The sides that lack most suits choose first, which leaves few dead ends.
    const lacking = table.voids.map((suits) => new Set(suits).size);
    const order = [0, 1, 2, 3].sort((a, b) => lacking[b] - lacking[a]);
    for (;;) {
      let left = random.shuffle(unseen);
      const hands = [...known];
      for (const own of order) {
        const allowed = left.filter((card) => !table.voids[own].includes(card[1]));
        const dealt = allowed.slice(0, sizes[own] - known[own].length);
        hands[own] = known[own].concat(dealt);
        left = left.filter((card) => !dealt.includes(card));
      }
      if (hands.some((cards, own) => cards.length < sizes[own])) continue;
      const passed = sizes.map((size, own) => (own === side ? gave : left.splice(0, 13 - size)));
      return { ...table, hands, passed };
    }
  },

  // A playout that ducks when it can, and else sheds its worst card, says more than a random one.
  playout(s, random) {
    const legal = moves(s);
    const trick = trickOf(s);
    if (trick.length === 0) return random.pick(legal);
    const best = top(trick);
    const safe = legal.filter((card) => card[1] !== best[1] || rank(card) < rank(best));
    if (safe.length === 0) return random.pick(legal);
    return safe.reduce((a, b) => (rank(b) + penalty(b) > rank(a) + penalty(a) ? b : a));
  },

  name: (_, card) => shown(card),
  view(seen) {
    const { points, hand, gave } = seen;
    const [south, west, north, east] = onTable(seen).map((card, side) => ({
      ...(card ? face(card) : {}),
      label: SIDES[side],
    }));
    const passing = [[], [0, 1, 2].map((n) => (gave[n] ? face(gave[n]) : "")), []];
    const trick = [
      [" ", north, " "],
      [west, " ", east],
      [" ", south, " "],
    ];
    const score = `Points: ${SIDES.map((name, side) => `${name} ${points[side]}`).join(", ")}.`;
    const isTaken = seen.played.length > 0 && seen.played.length % 4 === 0;
    const latest = isTaken ? `The trick goes to ${SIDES[seen.turn]}. ${score}` : score;
    const news = seen.toPass > 0 ? `Pass three cards ${WAYS[seen.pass]}.` : latest;
    return {
      rows: [...(seen.toPass > 0 ? passing : trick), hand.map(face)],
      grid: "none",
      taken: points.map((own) => `${own} taken`),
      caption: `${news} ${isTaken ? "" : "A heart is 1, the queen of spades 13. "}Fewest wins.`,
      ending: points.includes(26)
        ? "The winner shot the moon, so the others get 26."
        : `The fewest points taken were ${Math.min(...points)}.`,
    };
  },
  cells: (s, card) => [[3, sorted(s.hands[s.turn]).indexOf(card)]],
};
