// Kalah: seeds in the pits of a wooden board, sown anticlockwise.

/** @import { Entry } from "../types.js" */
/** @import { Board, Point, Scene } from "./types.js" */
import { capitalised, classes, counted, range } from "../dom.js";
import { around, badge, caption, disc, slab, slide, spokenHint } from "./shapes.js";

/** @typedef {Record<string, {pits: number[], store: number}>} Seeds */
/** @typedef {{side: string, pit: number | "store"}} Place */
/** @typedef {{pit: number, sown: Place[], captured: number, extra_turn: boolean}} Sowing */
/** @typedef {Place & {seeds: number, by: string, how: "taken" | "swept"}} Haul */
/** @typedef {Place & Point & {seeds: number, isHome: boolean}} Hollow */

const [PITCH, RADIUS, MARGIN, HEIGHT, STORE_HEIGHT] = [92, 40, 16, 360, 200];
const MIDDLE = HEIGHT / 2;
const GOLDEN_ANGLE = 2.39996;
const SOWING_MS = 450;

/**
 * The pits and stores, with the home side's along the bottom and its store on the right.
 * @param {Scene<Seeds, Sowing>} scene
 * @param {number} width
 * @returns {Hollow[]}
 */
function hollowsOf({ position, home }, width) {
  return Object.entries(position.board).flatMap(([side, { pits, store }]) =>
    [...pits, store].map((seeds, index) => {
      const [isHome, isStore] = [side === home, index === pits.length];
      const x = MARGIN + (index + 1.5) * PITCH;
      const y = isStore ? MIDDLE : MIDDLE + (isHome ? 58 : -58);
      return { side, pit: isStore ? "store" : index, seeds, isHome, x: isHome ? x : width - x, y };
    }),
  );
}

/**
 * Seeds lie in a spiral, which tightens once the hollow is full.
 * @param {Hollow} hollow
 * @param {number} index
 */
function seedPlace({ x, y, pit, seeds }, index) {
  const isStore = pit === "store";
  const distance = Math.min(isStore ? 6.6 : 10, 30 / Math.sqrt(seeds)) * Math.sqrt(index + 0.45);
  const angle = index * GOLDEN_ANGLE + x + y;
  const stretch = isStore ? 2.6 : 1;
  return { x: x + distance * Math.cos(angle), y: y + stretch * distance * Math.sin(angle) };
}

/** @type {(a: Place, b: Place) => boolean} */
const isAt = (a, b) => a.side === b.side && a.pit === b.pit;

/**
 * The seeds that a move took from pits to a store: by a capture, and by the sweep that ends a game.
 * @param {Scene<Seeds, Sowing>} scene
 * @returns {Haul[]}
 */
function haulsOf({ last, position }) {
  if (!last?.move_detail) return [];
  const { sown, captured, pit: source } = last.move_detail;
  /** @type {Haul[]} */
  const hauls = [];
  if (captured > 0) {
    const [by, landing] = [last.side, sown[sown.length - 1]];
    const side = by === "south" ? "north" : "south";
    const pit = position.board[by].pits.length - 1 - Number(landing.pit);
    hauls.push({ ...landing, seeds: 1, by, how: "taken" });
    hauls.push({ side, pit, seeds: captured - 1, by, how: "taken" });
  }
  /** @type {Seeds} */
  const before = (position.status.reason === "pits_empty" && last.before?.board) || {};
  for (const [side, { pits }] of Object.entries(before)) {
    pits.forEach((held, pit) => {
      const kept = isAt({ side, pit }, { side: last.side, pit: source }) ? 0 : held;
      const seeds = kept + sown.filter((place) => isAt(place, { side, pit })).length;
      const wasTaken = hauls.some((haul) => isAt(haul, { side, pit }));
      if (!wasTaken) hauls.push({ side, pit, seeds, by: side, how: "swept" });
    });
  }
  return hauls.filter(({ seeds }) => seeds > 0);
}

/**
 * @param {Hollow} hollow
 * @param {{from: Point, delay: number}[]} arrivals the flights of its newest seeds
 */
function seedsIn(hollow, arrivals) {
  return range(hollow.seeds).map((index) => {
    const place = seedPlace(hollow, index);
    const seed = disc(place, 8, `seed tint-${(index + Math.round(hollow.x)) % 5}`);
    const flight = arrivals[hollow.seeds - 1 - index];
    if (flight) slide(seed, flight.from, place, { delay: flight.delay });
    return seed;
  });
}

/**
 * What left a pit, or reached a store. It stays on show, with or without motion.
 * @param {Hollow} hollow
 * @param {Haul[]} hauls
 */
function haulMarks(hollow, hauls) {
  const haul = hauls.find((it) => isAt(it, hollow));
  if (haul) {
    return [
      disc(hollow, RADIUS - 6, `haul ${haul.how}`),
      caption({ x: hollow.x, y: hollow.y - 10 }, haul.seeds, "count"),
      caption({ x: hollow.x, y: hollow.y + 14 }, haul.how, "coordinate"),
    ];
  }
  const gains = hauls.filter(({ by }) => isAt({ side: by, pit: "store" }, hollow));
  const gain = gains.reduce((sum, { seeds }) => sum + seeds, 0);
  const place = { x: hollow.x, y: MIDDLE + (hollow.isHome ? -122 : 122) };
  return [gain > 0 && caption(place, `+${gain}`, "count gain")];
}

/** @param {Entry<Sowing>} entry */
function tell({ move, move_detail }) {
  if (move_detail?.extra_turn) return `played pit ${move}, and earned an extra turn`;
  const captured = move_detail?.captured;
  return captured ? `played pit ${move}, and captured ${counted(captured, "seed")}` : undefined;
}

/** @type {Board<Seeds, Sowing>} */
export const kalah = {
  style: "kalah",
  help: "Choose one of your pits to sow it; your store is on your right.",
  pauseMs: 1100,
  flips: true,
  taken: ({ board }, side) => counted(board[side].store, "seed"),
  tell,
  moveName: (move, detail) =>
    `pit ${move}${detail?.extra_turn ? ", again" : detail?.captured ? `, takes ${detail.captured}` : ""}`,
  tally: ({ board }) =>
    `${Object.entries(board)
      .map(([side, { store }]) => `${capitalised(side)} ${store}`)
      .join(", ")}.`,

  draw(scene, show) {
    const { position, last } = scene;
    const width = (position.board[scene.home].pits.length + 2) * PITCH + 2 * MARGIN;
    const hollows = hollowsOf(scene, width);
    const emptied = hollows.find(({ side, pit }) => side === last?.side && pit === last.move);
    /** @type {<T extends {detail: Sowing}>(moves: T[], hollow: Hollow) => T | undefined} */
    const from = (moves, { side, pit }) =>
      moves.find(({ detail }) => side === scene.mover && detail.pit === pit);

    const wood = hollows.flatMap((hollow) => {
      const { x, y, pit, seeds, side, isHome } = hollow;
      const outward = isHome ? 1 : -1;
      const height = pit === "store" ? STORE_HEIGHT : 2 * RADIUS;
      const style = classes(
        "pit",
        from(scene.choices, hollow) && "open",
        hollow === emptied && "last",
      );
      const hint = from(scene.hints, hollow);
      const edge = { x, y: MIDDLE + outward * 155 };
      return [
        slab(around({ x, y }, 2 * RADIUS, height), RADIUS, style),
        caption({ x, y: MIDDLE + outward * 122 }, seeds, "count"),
        hint
          ? badge(edge, hint, 20)
          : caption(edge, pit === "store" ? side : `pit ${pit}`, "coordinate"),
      ];
    });
    const hauls = haulsOf(scene);
    const sown = last?.move_detail?.sown ?? [];
    /** @param {Hollow} hollow */
    const arrivals = (hollow) => {
      if (!scene.animates || !emptied) return [];
      const sowings = sown.flatMap((place, turn) =>
        isAt(place, hollow) ? [{ from: emptied, delay: (turn / sown.length) * SOWING_MS }] : [],
      );
      const gains = hauls.filter(({ by }) => isAt({ side: by, pit: "store" }, hollow));
      const flights = gains.flatMap((haul) => {
        const from = hollows.find((it) => isAt(it, haul)) ?? emptied;
        return range(haul.seeds).map(() => ({ from, delay: SOWING_MS + 300 }));
      });
      return [...flights, ...sowings];
    };
    const art = [
      slab({ x: 0, y: 0, width, height: HEIGHT }, 48, "wood"),
      slab({ x: 40, y: MIDDLE - 1, width: width - 80, height: 2 }, 0, "hinge"),
      ...wood,
      ...hollows.flatMap((hollow) => haulMarks(hollow, hauls)),
      ...hollows.flatMap((hollow) => seedsIn(hollow, arrivals(hollow))),
    ];
    const targets = hollows.map((hollow) => {
      const name = `${hollow.side} ${hollow.pit === "store" ? "store" : `pit ${hollow.pit}`}`;
      const choice = from(scene.choices, hollow);
      return {
        key: name,
        label: [name, counted(hollow.seeds, "seed"), spokenHint(from(scene.hints, hollow))],
        box: around(hollow, PITCH, hollow.pit === "store" ? STORE_HEIGHT + 12 : 112),
        act: choice && (() => scene.play(choice.move)),
        preview: disc(hollow, RADIUS, "glow"),
      };
    });
    show({ width, height: HEIGHT, art, targets });
  },
};
