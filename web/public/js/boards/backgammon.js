// Backgammon: move one checker at a time; the play is sent when its last step is made.

/** @import { Board, Figure, Scene, Target } from "./types.js" */
/** @import { Checkers, Detail, Step } from "./backgammon-steps.js" */
import { range, svg } from "../dom.js";
import {
  BAR,
  continuations,
  countsAfter,
  OFF,
  readSteps,
  routesFrom,
  spentDice,
} from "./backgammon-steps.js";
import * as table from "./backgammon-table.js";
import { around, arrow, badge, caption, disc, slab, slide } from "./shapes.js";

const PLACES = range(BAR + 1);
const TAKE_BACK = around(table.LEFT_HALF, 190, 52);

/** The board with part of a play made on it. */
class Turn {
  /**
   * @param {Scene<Checkers, Detail>} scene
   * @param {(figure: Figure) => void} show
   * @param {Step[]} steps
   */
  constructor(scene, show, steps) {
    this.scene = scene;
    this.show = show;
    this.steps = steps;
    this.ways = continuations(scene.choices, steps);
    /** The side in whose numbering the places are offered. */
    this.mover = (scene.choices.length > 0 && scene.position.to_move) || scene.home;
    this.counts = countsAfter(scene.position.board, this.mover, steps);
    /** @type {Record<string, SVGElement[][]>} */
    this.stacks = {};
  }

  /** @param {number} [selected] */
  select(selected) {
    const routes = routesFrom(this.ways, selected);
    const targets = PLACES.map((place) => this.#target(place, selected, routes.get(place)));
    const takeBack = () => new Turn(this.scene, this.show, this.steps.slice(0, -1)).select();
    if (this.steps.length > 0) {
      targets.push({ key: "back", label: ["take back a step"], box: TAKE_BACK, act: takeBack });
    }
    const art = [
      ...table.emptyTable(this.mover === this.scene.home),
      ...this.#dice(),
      this.#checkers(),
      ...(this.steps.length === 0 ? [...this.#lastMarks(), ...this.#hintMarks()] : []),
      ...this.#offers(selected, [...routes.keys()]),
    ];
    const cancel = selected === undefined ? takeBack : () => this.select();
    this.show({ width: table.WIDTH, height: table.HEIGHT, art, targets, cancel });
  }

  animateLastPlay() {
    const { last } = this.scene;
    if (!last) return;
    this.#journeys(last.side, readSteps(String(last.move))).forEach(({ from, to, level }, turn) => {
      const timing = { duration: 320, delay: 160 * turn };
      const [start, end] = [this.#spot(last.side, from), this.#spot(last.side, to, level)];
      slide(this.stacks[last.side][to][level], start, end, timing);
    });
  }

  /**
   * A checker's middle; by default, that of the next one to land there.
   * @param {string} side
   * @param {number} place
   */
  #spot(side, place, level = this.counts[side][place]) {
    return table.spotOf(place, side === this.scene.home, level);
  }

  /** @param {number} place */
  #top(place) {
    return this.#spot(this.mover, place, Math.max(0, this.counts[this.mover][place] - 1));
  }

  /** @param {number} place */
  #canLeave(place) {
    return this.ways.some(({ rest }) => rest[0]?.from === place);
  }

  /**
   * Where each checker of a finished play began, and where it now stands.
   * @param {string} side
   * @param {Step[]} steps
   */
  #journeys(side, steps) {
    /** @type {{from: number, to: number}[]} */
    const journeys = [];
    for (const { from, to } of steps) {
      const begun = journeys.find((journey) => journey.to === from);
      if (begun) begun.to = to;
      else journeys.push({ from, to });
    }
    const heights = [...this.counts[side]];
    return journeys.map(({ from, to }) => ({ from, to, level: --heights[to] }));
  }

  #checkers() {
    for (const [side, counts] of Object.entries(this.counts)) {
      const isNear = side === this.scene.home;
      this.stacks[side] = counts.map((count, place) => table.stack(side, place, isNear, count));
    }
    return svg("g", {}, ...Object.values(this.stacks).flat(2));
  }

  /** The roll to play, and beside it the last roll or the way to take back a step. */
  #dice() {
    const { position, last, home } = this.scene;
    /** @type {(side: string, dice: number[], steps: Step[]) => SVGElement[]} */
    const thrown = (side, dice, steps) =>
      table.diceAt(
        side === home ? table.RIGHT_HALF : table.LEFT_HALF,
        side,
        spentDice(dice, steps),
      );
    const { dice, to_move } = position;
    if (dice && this.steps.length > 0) {
      return [
        ...table.diceAt(table.RIGHT_HALF, this.mover, spentDice(dice, this.steps)),
        slab(TAKE_BACK, 26, "pill"),
        caption(table.LEFT_HALF, "Take back", "pill-text"),
      ];
    }
    const current = dice && to_move ? thrown(to_move, dice, []) : [];
    const previous = last?.dice ? thrown(last.side, last.dice, []) : [];
    return [svg("g", { class: dice && "earlier" }, ...previous), ...current];
  }

  #lastMarks() {
    const { last } = this.scene;
    if (!last) return [];
    return this.#journeys(last.side, readSteps(String(last.move))).flatMap(
      ({ from, to, level }) => [
        disc(this.#spot(last.side, to, level), 5, "last"),
        this.counts[last.side][from] < 5 && table.ring(this.#spot(last.side, from), "left"),
      ],
    );
  }

  /** Only the best play is drawn: the arrows of several could not be told apart. */
  #hintMarks() {
    const [best] = this.scene.hints;
    const steps = best ? readSteps(best.detail.orders[0]) : [];
    const heights = [...this.counts[this.mover]];
    const arrows = steps.map(({ from, to }) => {
      const start = this.#spot(this.mover, from, --heights[from]);
      return arrow(start, this.#spot(this.mover, to, heights[to]++), 9, "best");
    });
    return [
      ...arrows,
      best &&
        badge({ x: (table.LEFT_HALF.x + table.RIGHT_HALF.x) / 2, y: table.HEIGHT / 2 }, best, 20),
    ];
  }

  /**
   * @param {number | undefined} selected
   * @param {number[]} destinations
   */
  #offers(selected, destinations) {
    if (selected === undefined) {
      const sources = PLACES.filter((place) => this.#canLeave(place));
      return sources.map((place) => table.ring(this.#top(place), "movable"));
    }
    return [
      table.ring(this.#top(selected), "selected"),
      ...destinations.map((place) => table.ring(this.#spot(this.mover, place), "legal")),
    ];
  }

  /**
   * @param {number} place
   * @param {number | undefined} selected
   * @param {Step[] | undefined} route by which the selected checker gets here
   * @returns {Target}
   */
  #target(place, selected, route) {
    const name = place === OFF ? "off" : place === BAR ? "bar" : `point ${place}`;
    const contents = Object.entries(this.counts).map(([side, counts]) => {
      const count =
        counts[side === this.mover || place === OFF || place === BAR ? place : BAR - place];
      return count > 0 && `${count} ${side}`;
    });
    const canLeave = this.#canLeave(place);
    const act = () => {
      if (route) this.#take(route);
      else this.select(canLeave && place !== selected ? place : undefined);
    };
    const lift = () => {
      this.select(place);
      return this.stacks[this.mover][place].at(-1);
    };
    return {
      key: name,
      label: [
        name,
        ...contents,
        place === selected && "selected",
        route ? "legal move" : canLeave && "can move",
      ],
      box: table.boxOf(place, this.mover === this.scene.home),
      act: canLeave || selected !== undefined ? act : undefined,
      lift: canLeave ? lift : undefined,
    };
  }

  /** @param {Step[]} route */
  #take(route) {
    const next = new Turn(this.scene, this.show, [...this.steps, ...route]);
    next.select();
    const finished = next.ways.find(({ rest }) => rest.length === 0);
    if (finished) this.scene.play(finished.move);
  }
}

/** @type {Board<Checkers, Detail>} */
export const backgammon = {
  help: "Choose a ringed checker and then its point, or drag it.",
  pauseMs: 900,
  hintCount: 4,
  movesAsEntered: true,
  moveName: (move, detail) => detail?.orders[0] ?? String(move),

  draw(scene, show) {
    const turn = new Turn(scene, show, []);
    turn.select();
    if (scene.animates) turn.animateLastPlay();
  },
};
