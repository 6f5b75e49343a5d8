// Where things lie on a backgammon board, and how they look. The near side moves from top right,
// round by the left, to its home at bottom right.

/** @import { Box, Point } from "./types.js" */
import { classes, range, svg } from "../dom.js";
import { BAR, OFF } from "./backgammon-steps.js";
import { around, caption, centre, dieFace, disc, slab } from "./shapes.js";

const [POINT, EDGE, RIM, REACH, CHECKER, MAX_STACK] = [52, 14, 30, 250, 24, 5];
const HALF = 6 * POINT;
const TRAY_X = EDGE + 2 * HALF + POINT + 12;
export const [WIDTH, HEIGHT] = [TRAY_X + POINT + 12, 640];
export const [LEFT_HALF, RIGHT_HALF] = [EDGE, EDGE + HALF + POINT].map((x) => ({
  x: x + HALF / 2,
  y: HEIGHT / 2,
}));

/**
 * @param {number} place in its owner's numbering
 * @param {boolean} isNear whether its owner is the near side
 * @returns {Box}
 */
export function boxOf(place, isNear) {
  const isLow = place <= 12 === isNear;
  const fromRight = place <= 12 ? place - 1 : 24 - place;
  const pointX = EDGE + (fromRight < 6 ? 12 - fromRight : 11 - fromRight) * POINT;
  const x = place === OFF ? TRAY_X : place === BAR ? EDGE + HALF : pointX;
  return { x, y: isLow ? HEIGHT - RIM - REACH : RIM, width: POINT, height: REACH };
}

/**
 * The middle of a checker.
 * @param {number} place
 * @param {boolean} isNear
 * @param {number} level from 0 at the foot of its stack
 * @returns {Point}
 */
export function spotOf(place, isNear, level) {
  const { x, y } = centre(boxOf(place, isNear));
  const towardsRim = y > HEIGHT / 2 ? 1 : -1;
  const rise = place === OFF ? 10 + 16 * level : (2 * Math.min(level, MAX_STACK - 1) + 1) * CHECKER;
  // On the bar, a stack grows from the middle of the board.
  return { x, y: y + towardsRim * (place === BAR ? rise - REACH / 2 : REACH / 2 - rise) };
}

/** @param {boolean} isNear whose numbering the points carry */
export function emptyTable(isNear) {
  const points = range(24).flatMap((index) => {
    const box = boxOf(index + 1, isNear);
    const isLow = box.y > RIM;
    const [base, tip] = isLow ? [box.y + REACH, box.y + 10] : [box.y, box.y + REACH - 10];
    const d = `M${box.x + 1} ${base}h${POINT - 2}L${centre(box).x} ${tip}z`;
    return [
      svg("path", { d, class: (index % 2 === 0) === isNear ? "point pale" : "point deep" }),
      caption({ x: centre(box).x, y: isLow ? HEIGHT - RIM / 2 : RIM / 2 }, index + 1, "coordinate"),
    ];
  });
  return [
    slab({ x: 0, y: 0, width: WIDTH, height: HEIGHT }, 14, "wood"),
    ...[LEFT_HALF, RIGHT_HALF].map((half) => slab(around(half, HALF, HEIGHT - 2 * RIM), 3, "felt")),
    ...[true, false].map((side) => slab(boxOf(OFF, side), 4, "tray")),
    ...points,
  ];
}

/**
 * The checkers on one place, from the foot up. The top one of a tall stack carries the count.
 * @param {string} side
 * @param {number} place
 * @param {boolean} isNear
 * @param {number} count
 */
export function stack(side, place, isNear, count) {
  return range(count).map((level) => {
    const spot = spotOf(place, isNear, level);
    const parts =
      place === OFF
        ? [slab(around(spot, 2 * CHECKER - 4, 14), 4, "body")]
        : [disc(spot, CHECKER - 0.5, "body"), disc(spot, CHECKER - 8, "groove")];
    const isCounted = place !== OFF && level >= MAX_STACK;
    return svg(
      "g",
      { class: `checker ${side}` },
      ...parts,
      isCounted && caption(spot, level + 1, ""),
    );
  });
}

/** @type {(spot: Point, style: string) => SVGElement} */
export const ring = (spot, style) => disc(spot, CHECKER - 1, `ring ${style}`);

/**
 * @param {Point} middle
 * @param {string} side
 * @param {{pips: number, isSpent: boolean}[]} dice
 */
export function diceAt(middle, side, dice) {
  return dice.map(({ pips, isSpent }, index) => {
    const [x, y] = [middle.x + (index - (dice.length - 1) / 2) * 60, middle.y];
    return svg(
      "g",
      { class: classes("die", side, isSpent && "spent") },
      ...dieFace({ x, y }, pips),
    );
  });
}

/**
 * The cube rests between the trays, stands at its owner's end of the bar, or is offered on the felt.
 * @param {import("../types.js").Cube} cube
 * @param {string} home
 */
export function cubeAt({ value, owner, offered_by }, home) {
  const resting = { x: TRAY_X + POINT / 2, y: HEIGHT / 2 };
  const owned = { x: EDGE + HALF + POINT / 2, y: owner === home ? HEIGHT - RIM : RIM };
  const offered = offered_by === home ? RIGHT_HALF : LEFT_HALF;
  const middle = offered_by ? offered : owner ? owned : resting;
  const face = caption(middle, offered_by ? 2 * value : value, "");
  return svg("g", { class: "cube" }, slab(around(middle, offered_by ? 64 : 46), 8, ""), face);
}
