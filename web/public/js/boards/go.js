// Go: the board, in play and while the players settle which stones are dead.

/** @import { Board, Offer, Point, RuleMenu, Scene } from "./types.js" */
/** @import { GoPosition } from "./go-count.js" */
/** @import { Crossing } from "./goban.js" */
import { counted } from "../dom.js";
import {
  deadIn,
  isCounted,
  ownersIn,
  pointsOf,
  prisonersText,
  resultText,
  standingText,
  takesDeadOff,
  withChainChanged,
} from "./go-count.js";
import { isSuicide, LETTERS, nameOf, pointOf } from "./go-points.js";
import { COLOURS, goban } from "./goban.js";
import { EMPTY } from "./grid.js";
import { around, disc, slab } from "./shapes.js";

/** @typedef {import("./grid.js").Place & {captures: string[]}} Detail */
/** @typedef {Scene<string[], Detail> & {position: GoPosition}} GoScene */

/** A stone looks dead if the other side ends up owning its point by this much, out of 1. */
const DEAD = 0.4;
const MAX_NAMED = 6;

/** @param {number[]} values */
const numbers = (values) => values.map((value) => ({ title: String(value), value }));

/** @type {RuleMenu[]} */
const RULE_MENUS = [
  {
    rule: "scoring",
    title: "Scoring",
    choices: [
      { title: "Area", value: "area" },
      { title: "Territory", value: "territory" },
      { title: "Tromp-Taylor", value: "tromp_taylor" },
    ],
    resets: ["ko"],
  },
  {
    rule: "handicap",
    title: "Handicap",
    choices: [{ title: "None", value: 0 }, ...numbers([2, 3, 4, 5, 6, 7, 8, 9])],
    resets: ["komi"],
  },
  { rule: "komi", title: "Komi", choices: numbers([0, 0.5, 3.5, 4.5, 5.5, 6, 6.5, 7, 7.5]) },
];

/** @type {Board<string[], Detail>} */
export const go = {
  style: "goban",
  help: "Choose an empty crossing. Two passes end the game, and it is then counted.",
  pauseMs: 300,
  hintCount: 5,
  scoreUnit: "win_chance",
  variants: [9, 13, 19].map((size) => ({ title: `${size}×${size}`, rules: { size } })),
  ruleMenus: RULE_MENUS,
  rulings: ["dead"],
  formats: [{ title: "SGF", extension: "sgf" }],
  moveName: (move) => String(move),
  tally: resultText,
  taken: prisonersText,

  tell({ move, move_detail }) {
    if (move === "pass") return "passed";
    const taken = move_detail?.captures.length;
    return taken ? `played ${move}, capturing ${counted(taken, "stone")}` : undefined;
  },

  async doubt(move, position, analyse) {
    if (move !== "pass" || takesDeadOff(position)) return;
    const { ownership = [] } = await analyse({ top: 1, depth: 8 });
    const [theirs, sign] = position.to_move === "black" ? ["O", 1] : ["X", -1];
    const points = pointsOf(position);
    const dead = ownership
      .flat()
      .flatMap((owner, at) =>
        points[at] === theirs && sign * owner > DEAD ? [nameOf(at, position.board.length)] : [],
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
      text: `${stones} dead (${where}). ${rule} The count is now ${standingText(position)}`,
      yes: "Pass anyway",
    };
  },

  draw(scene, show) {
    const owners = territoryIn(scene.position);
    const crossings = isCounted(scene.position) ? atTheCount(scene, owners) : inPlay(scene);
    const figure = goban(scene, LETTERS, (cells) => marks(scene, owners, cells), crossings);
    show({ ...figure, offers: offers(scene), prompt: advice(scene) });
  },
};

/**
 * The colour that holds each point with no living stone. Until the game ends, that is known only
 * if no stone can be taken off.
 * @param {GoPosition} position
 * @returns {(string | undefined)[]}
 */
function territoryIn(position) {
  if (!isCounted(position) && (!position.passes || takesDeadOff(position))) return [];
  const points = pointsOf(position);
  return ownersIn(position).map((owner, at) =>
    owner === EMPTY || owner === points[at] ? undefined : COLOURS[owner],
  );
}

/** @type {(scene: GoScene, owners: (string | undefined)[], cells: Point[]) => SVGElement[]} */
function marks({ position: { board, ko, to_move }, last }, owners, cells) {
  const cell = (/** @type {string} */ name) => cells[pointOf(name, board.length)];
  return [
    ...owners.flatMap((owner, at) =>
      owner ? slab(around(cells[at], 13), 2, `area ${owner}`) : [],
    ),
    ...(last?.move_detail?.captures ?? []).map((name) => disc(cell(name), 11, "captured")),
    ...(ko && to_move ? [slab(around(cell(ko), 28), 2, "ko")] : []),
  ];
}

/**
 * The server says which points are legal. This only finds the words for one that is not.
 * @param {GoScene} scene
 * @returns {Crossing[]}
 */
function inPlay({ position, choices }) {
  const points = pointsOf(position);
  const legal = new Set(choices.map(({ move }) => move));
  return points.map((stone, at) => {
    const name = nameOf(at, position.board.length);
    if (stone !== EMPTY || legal.size === 0 || legal.has(name)) return {};
    if (name === position.ko) {
      return { note: "ko", refusal: `${name} retakes the ko at once. Play elsewhere first.` };
    }
    const fault = isSuicide(at, position.to_move === "black" ? "X" : "O", points)
      ? "would leave its group with no liberty"
      : "would bring back an earlier board, which the superko rule forbids";
    return { refusal: `${name} ${fault}.` };
  });
}

/** @type {(scene: GoScene, owners: (string | undefined)[]) => Crossing[]} */
function atTheCount({ position, appeal }, owners) {
  const dead = deadIn(position);
  return pointsOf(position).map((stone, at) => {
    if (stone === EMPTY) return { note: owners[at] && `${owners[at]}'s territory` };
    if (!takesDeadOff(position)) return {};
    const act = appeal && (() => appeal.rule((latest) => withChainChanged(latest, at)));
    return { note: dead.has(at) ? "dead" : "alive", isFaint: dead.has(at), act };
  });
}

/** @param {GoScene} scene */
function advice({ position, appeal }) {
  if (isCounted(position)) {
    if (!takesDeadOff(position)) return "Every stone counts as alive.";
    return appeal && "Choose a group to mark it dead or alive.";
  }
  if (!position.passes || !position.to_move) return undefined;
  if (takesDeadOff(position)) return "Another pass ends the game.";
  return `If it ends now: ${standingText(position)}`;
}

/** @type {(scene: GoScene) => Offer[]} */
function offers({ position, choices, play, appeal }) {
  if (isCounted(position) && appeal?.playOn) return [{ label: "Play on", act: appeal.playOn }];
  return choices.length > 0 ? [{ label: "Pass", act: () => play("pass") }] : [];
}
