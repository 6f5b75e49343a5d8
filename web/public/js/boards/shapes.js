// The shapes and movements that boards share.

/** @import { Box, Point } from "./types.js" */
import { classes, svg } from "../dom.js";

/** @type {(box: Box) => Point} */
export const centre = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** @type {(middle: Point, width: number, height?: number) => Box} */
export const around = ({ x, y }, width, height = width) => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

/** @type {(middle: Point, radius: number, style: string) => SVGElement} */
export const disc = ({ x, y }, r, style) => svg("circle", { cx: x, cy: y, r, class: style });

/** @type {(box: Box, rounding: number, style: string) => SVGElement} */
export const slab = (box, rx, style) => svg("rect", { ...box, rx, class: style });

/** @type {(middle: Point, text: string | number, style: string) => SVGElement} */
export const caption = ({ x, y }, text, style) => svg("text", { x, y, class: style }, String(text));

/** The pips of each face of a die, as cells of a three by three grid. */
const FACES = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * A die's body, which is blank unless `pips` is from 1 to 6.
 * @param {Point} middle
 * @param {number} pips
 */
export function dieFace({ x, y }, pips) {
  const pip = (/** @type {number} */ cell) =>
    disc({ x: x + ((cell % 3) - 1) * 13, y: y + (Math.floor(cell / 3) - 1) * 13 }, 4.6, "pip");
  return [slab(around({ x, y }, 50), 10, "body"), ...(FACES[pips - 1] ?? []).map(pip)];
}

/**
 * A hint's score.
 * @param {Point} middle
 * @param {{label: string, isBest: boolean}} hint
 * @param {number} size of the text
 */
export function badge(middle, { label, isBest }, size) {
  return svg(
    "g",
    { class: classes("badge", isBest && "best"), "font-size": size },
    slab(around(middle, size * (0.62 * label.length + 0.8), size * 1.5), size * 0.45, ""),
    caption(middle, label, ""),
  );
}

/** @param {{label: string} | undefined} hint */
export const spokenHint = (hint) => hint && `hint: ${hint.label}`;

/** @type {(from: Point, to: Point, width: number, style: string) => SVGElement} */
export function arrow(from, to, width, style) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const [half, neck] = [width / 2, length - 2 * width];
  return svg("path", {
    class: `arrow ${style}`,
    d: `M0 ${-half}H${neck}v${-width}L${length} 0L${neck} ${half + width}v${-width}H0z`,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
  });
}

/**
 * Moves a shape that is drawn at `to` in from `from`.
 * @param {SVGElement} shape
 * @param {Point} from
 * @param {Point} to
 * @param {KeyframeAnimationOptions} [timing]
 */
export function slide(shape, from, to, timing) {
  const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
  shape.animate({ translate }, { duration: 240, easing: "ease-out", fill: "backwards", ...timing });
}
