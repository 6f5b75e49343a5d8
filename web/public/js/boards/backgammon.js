// Backgammon: move one checker at a time, and confirm the play once its last step is made.

/** @import { Board, Figure, Hint, Offer, Scene, Target } from "./types.js" */
/** @import { Checkers, Detail, Step } from "./backgammon-steps.js" */
import { capitalised, range, svg } from "../dom.js";
import { FORMATS, pipCount, stakes, tally, tell } from "./backgammon-notation.js";
import {
  BAR,
  continuations,
  countsAfter,
  OFF,
  readSteps,
  routesFrom,
  spentDice,
  writeSteps,
} from "./backgammon-steps.js";
import * as table from "./backgammon-table.js";
import { around, arrow, badge, disc, slide } from "./shapes.js";

const PLACES = range(BAR + 1);
const DICE = around(table.RIGHT_HALF, 240, 70);

/** The board with part of a play made on it. */
class Turn {
  /**
   * @param {Scene<Checkers, Detail>} scene
   * @param {(figure: Figure) => void} show
   */
  constructor(scene, show) {
    /** @type {Step[]} */
    const steps = [...scene.draft];
    this.scene = scene;
    this.show = show;
    this.steps = steps;
    this.ways = continuations(scene.choices, steps);
    /** The side in whose numbering the places are offered. */
    this.mover =
      (scene.choices.length + scene.hints.length + steps.length > 0 && scene.mover) || scene.home;
    this.counts = countsAfter(scene.position.board, this.mover, steps);
    /** @type {Record<string, SVGElement[][]>} */
    this.stacks = {};
  }

  /**
   * @param {number} [selected]
   * @param {Step[][]} [fork] routes to one place, for the player to choose from
   */
  select(selected, fork) {
    const { position, home } = this.scene;
    const routes = routesFrom(this.ways, selected);
    const targets = PLACES.map((place) => this.#target(place, selected, routes.get(place)));
    const finished = this.ways.find(({ rest }) => rest.length === 0);
    const finish = finished && (() => this.scene.play(finished.move));
    if (finish) targets.push({ key: "dice", label: ["pick up the dice"], box: DICE, act: finish });
    const undo = this.steps.length > 0 ? () => this.#enter(this.steps.slice(0, -1)) : undefined;
    const art = [
      ...table.emptyTable(this.mover === home),
      ...this.#dice(),
      this.#checkers(),
      position.cube && table.cubeAt(position.cube, home),
      ...(this.steps.length === 0 ? this.#lastMarks() : []),
      ...this.#hintMarks(),
      ...this.#rings(selected, fork?.map(([step]) => step.to) ?? [...routes.keys()]),
    ];
    this.show({
      ...{ width: table.WIDTH, height: table.HEIGHT, art, targets, undo },
      cancel: selected === undefined ? undo : () => this.select(),
      offers: fork?.map((route) => this.#routeOffer(route)) ?? this.#offers(finish),
      prompt: fork ? "Which way?" : stakes(position),
    });
  }

  /**
   * @param {(() => void) | undefined} finish
   * @returns {Offer[]}
   */
  #offers(finish) {
    if (finish) return [{ label: "Done", act: finish, isPrimary: true }];
    return this.scene.choices
      .filter(({ detail }) => !detail.orders)
      .map(({ move }) => ({
        label: capitalised(String(move)),
        act: () => this.scene.play(move),
        isPrimary: move === "roll",
      }));
  }

  /** @param {Step[]} route */
  #routeOffer(route) {
    return { label: writeSteps(route), act: () => this.#enter([...this.steps, ...route]) };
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

  /** The roll to play, and beside it the last one. */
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
    const current = dice && to_move ? thrown(to_move, dice, this.steps) : [];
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

  /** Of the hints, only the best is drawn: the arrows of several could not be told apart. */
  #hintMarks() {
    const { hints, played } = this.scene;
    const middle = { x: (table.LEFT_HALF.x + table.RIGHT_HALF.x) / 2, y: table.HEIGHT / 2 };
    if (!hints[0]) return [];
    const arrows = this.#arrows(hints[0], "best");
    const label = hints[0].detail.orders ? hints[0].label : `${hints[0].move}: ${hints[0].label}`;
    const isDrawn = arrows.length > 0 || this.steps.length === 0;
    return [
      ...(played ? this.#arrows(played, "played") : []),
      ...arrows,
      isDrawn && badge(middle, { ...hints[0], label }, 20),
    ];
  }

  /**
   * What is left of a play, if the steps made so far are part of it.
   * @param {Hint<Detail>} hint
   * @param {string} style
   */
  #arrows(hint, style) {
    const heights = [...this.counts[this.mover]];
    return (continuations([hint], this.steps)[0]?.rest ?? []).map(({ from, to }) => {
      const start = this.#spot(this.mover, from, --heights[from]);
      return arrow(start, this.#spot(this.mover, to, heights[to]++), 9, style);
    });
  }

  /**
   * @param {number | undefined} selected
   * @param {number[]} destinations
   */
  #rings(selected, destinations) {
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
   * @param {Step[][] | undefined} routes by which the selected checker gets here
   * @returns {Target}
   */
  #target(place, selected, routes) {
    const name = place === OFF ? "off" : place === BAR ? "bar" : `point ${place}`;
    const contents = Object.entries(this.counts).map(([side, counts]) => {
      const count =
        counts[side === this.mover || place === OFF || place === BAR ? place : BAR - place];
      return count > 0 && `${count} ${side}`;
    });
    const canLeave = this.#canLeave(place);
    const act = () => {
      if (routes?.length === 1) this.#enter([...this.steps, ...routes[0]]);
      else if (routes) this.select(selected, routes);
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
        routes ? "legal move" : canLeave && "can move",
      ],
      box: table.boxOf(place, this.mover === this.scene.home),
      act: canLeave || selected !== undefined ? act : undefined,
      lift: canLeave ? lift : undefined,
    };
  }

  /** @param {Step[]} steps */
  #enter(steps) {
    this.scene.draft.splice(0, Infinity, ...steps);
    new Turn(this.scene, this.show).select();
  }
}

/** @type {Board<Checkers, Detail>} */
export const backgammon = {
  style: "backgammon",
  help: "Choose a ringed checker and then its point, or drag it. Done or the dice end your turn.",
  pauseMs: 900,
  hintCount: 4,
  flips: true,
  taken: pipCount,
  movesAsEntered: true,
  reviewsBeforeMove: true,
  variants: [
    { title: "No cube", rules: {} },
    { title: "Money game with the cube", rules: { cube: true } },
    ...[3, 5, 7, 11].map((length) => ({
      title: `Match to ${length}`,
      rules: { match: { length } },
    })),
  ],
  formats: FORMATS,
  tell,
  tally,
  isSilent: ({ move }) => move === "roll",
  moveName: (move, detail) => detail?.orders?.[0] ?? String(move),
  moveNumber: (index, { history }) =>
    `${history.slice(0, index).filter(({ move }) => move !== "roll").length + 1}.`,

  draw(scene, show) {
    const turn = new Turn(scene, show);
    turn.select();
    if (scene.animates) turn.animateLastPlay();
  },
};
