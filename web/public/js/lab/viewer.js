// Zooms and scrolls the picture of a tree.

/** @import { Point } from "../boards/types.js" */
import { byId, setText } from "../dom.js";

/** @typedef {{picture: SVGElement, width: number, height: number}} Drawing */

const [FACTOR, MAX_SCALE] = [1.4, 2.8];
/** A tree opens whole if it can be read at that size. */
const LEGIBLE_SCALE = 0.8;
const canvas = byId("lab-canvas");

/** @type {Drawing | undefined} */
let tree;
let scale = 1;

/** @param {Drawing} drawing */
export function view(drawing) {
  tree = drawing;
  canvas.replaceChildren(drawing.picture);
  zoom(Math.max(LEGIBLE_SCALE, fitting()));
}

/** @param {Point} point of the picture */
export function centreOn({ x, y }) {
  canvas.scrollTo(scale * x - canvas.clientWidth / 2, scale * y - canvas.clientHeight / 2);
}

function fitting() {
  if (!tree) return 1;
  const tallest = parseFloat(getComputedStyle(canvas).maxHeight);
  return Math.min(1, (canvas.offsetWidth - 2) / tree.width, (tallest - 2) / tree.height);
}

/** @param {number} wanted */
function zoom(wanted) {
  if (!tree) return;
  const x = (canvas.scrollLeft + Math.min(canvas.clientWidth, scale * tree.width) / 2) / scale;
  const y = (canvas.scrollTop + canvas.clientHeight / 2) / scale;
  scale = Math.min(MAX_SCALE, Math.max(wanted, Math.min(fitting(), LEGIBLE_SCALE)));
  tree.picture.setAttribute("width", String(scale * tree.width));
  tree.picture.setAttribute("height", String(scale * tree.height));
  setText("lab-scale", `${Math.ceil(100 * scale)}%`);
  const [left, top] = [scale * x - canvas.clientWidth / 2, scale * y - canvas.clientHeight / 2];
  canvas.scrollTo({ left, top, behavior: "instant" });
}

byId("lab-in").addEventListener("click", () => zoom(scale * FACTOR));
byId("lab-out").addEventListener("click", () => zoom(scale / FACTOR));
byId("lab-fit").addEventListener("click", () => zoom(fitting()));
