// Kalah: seeds in the pits of a wooden board, sown anticlockwise.

/** @import { Board, Point, Scene } from "./types.js" */
import { classes, counted, range } from "../dom.js";
import { around, badge, caption, disc, slab, slide, spokenHint } from "./shapes.js";

/** @typedef {Record<string, {pits: number[], store: number}>} Seeds */
/** @typedef {{side: string, pit: number | "store"}} Place */
/** @typedef {{pit: number, sown: Place[]}} Sowing */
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

/**
 * @param {Hollow} hollow
 * @param {Place[]} sown
 * @param {Point} [source] where the sown seeds fly in from
 */
function seedsIn(hollow, sown, source) {
  const arrivals = range(sown.length).filter(
    (turn) => sown[turn].side === hollow.side && sown[turn].pit === hollow.pit,
  );
  return range(hollow.seeds).map((index) => {
    const place = seedPlace(hollow, index);
    const seed = disc(place, 8, `seed tint-${(index + Math.round(hollow.x)) % 5}`);
    const turn = arrivals[hollow.seeds - 1 - index];
    if (source && turn !== undefined) {
      slide(seed, source, place, { delay: (turn / sown.length) * SOWING_MS });
    }
    return seed;
  });
}

/** @type {Board<Seeds, Sowing>} */
export const kalah = {
  help: "Choose one of your pits to sow it; your store is on your right.",
  pauseMs: 900,
  moveName: (move) => `pit ${move}`,

  draw(scene, show) {
    const { position, last } = scene;
    const width = (position.board[scene.home].pits.length + 2) * PITCH + 2 * MARGIN;
    const hollows = hollowsOf(scene, width);
    const emptied = hollows.find(({ side, pit }) => side === last?.side && pit === last.move);
    /** @type {<T extends {detail: Sowing}>(moves: T[], hollow: Hollow) => T | undefined} */
    const from = (moves, { side, pit }) =>
      moves.find(({ detail }) => side === position.to_move && detail.pit === pit);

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
    const source = scene.animates ? emptied : undefined;
    const art = [
      slab({ x: 0, y: 0, width, height: HEIGHT }, 48, "wood"),
      slab({ x: 40, y: MIDDLE - 1, width: width - 80, height: 2 }, 0, "hinge"),
      ...wood,
      ...hollows.flatMap((hollow) => seedsIn(hollow, last?.move_detail?.sown ?? [], source)),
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
