// What a script's move changed, found by comparing the pieces before and after it.

/** @import { Layout, Token } from "./script-layout.js" */
/** @import { Point } from "./types.js" */
import { svg } from "../dom.js";
import { cover } from "./script-ground.js";
import { drawPiece } from "./script-pieces.js";
import { caption, disc } from "./shapes.js";

/**
 * A piece that has `moved`, or `turned` into another where it stands, or a number that was `counted`
 * up or down. One that was `added` has no `from`, and one that was `removed` no `to`.
 * @typedef {object} Change
 * @property {"moved" | "turned" | "counted" | "added" | "removed"} kind
 * @property {Token} [from]
 * @property {Token} [to]
 */

const STEP_MS = 240;
/** Past this, looking for where each piece came from would hold up the page. */
const MAX_PAIRS = 40_000;

/** @param {Token} token */
const lookOf = ({ piece: { shape, text, side, color } }) => String([shape, side, color, text]);

/** A die is rolled, and never moved or taken. @param {Layout} layout */
const tokensOf = ({ places }) =>
  [...places.values()].flatMap(({ tokens }) => tokens).filter(({ piece }) => piece.shape !== "die");

/** @param {Token} token */
const countOf = ({ piece: { shape = "track", text } }) => (shape === "track" ? Number(text) : NaN);

/**
 * @param {Layout} before
 * @param {Layout} after
 * @param {string[]} path the keys of the move's cells
 */
export function changesBetween(before, after, path) {
  const [gone, come] = [before, after].map((layout) => new Set(tokensOf(layout)));
  /** @type {Change[]} */
  const changes = [];
  /**
   * Pairs each new piece with the nearest old one that `fits`.
   * @param {Change["kind"] | undefined} kind none, if it is no change
   * @param {(from: Token, to: Token) => boolean} fits
   */
  function pair(kind, fits, inPlace = false) {
    if (!inPlace && gone.size * come.size > MAX_PAIRS) return;
    for (const to of come) {
      const distance = (/** @type {Point} */ { x, y }) => Math.hypot(x - to.x, y - to.y);
      const near = inPlace ? (before.places.get(to.key)?.tokens ?? []) : [...gone];
      const [from] = near
        .filter((it) => gone.has(it) && fits(it, to))
        .sort((a, b) => distance(a) - distance(b));
      if (!from) continue;
      gone.delete(from);
      come.delete(to);
      if (kind) changes.push({ kind, from, to });
    }
  }
  /** @type {(from: Token, to: Token) => boolean} */
  const isAlike = (from, to) => lookOf(from) === lookOf(to);
  /** @type {(from: Token, to: Token) => boolean} */
  const staysInHand = (from, to) => {
    const [old, now] = [before.places.get(from.key), after.places.get(to.key)];
    return isAlike(from, to) && !!old?.isInHand && !!now?.isInHand && old.row === now.row;
  };
  pair(undefined, isAlike, true);
  pair(undefined, staysInHand);
  if (after.grid === "none")
    pair("counted", (from, to) => !isNaN(countOf(to) - countOf(from)), true);
  // The piece may have been promoted on its way.
  const isPath = path.length > 1;
  pair("moved", (from, to) => isPath && from.key === path[0] && to.key === path.at(-1));
  pair("moved", isAlike);
  pair("turned", (_, to) => to.piece.shape !== "card", true);
  // A hand that is all new has been dealt, or is another side's.
  const held = tokensOf(after).filter(({ key }) => after.places.get(key)?.isInHand);
  if (held.every((token) => come.has(token))) held.forEach((token) => come.delete(token));
  for (const to of come) changes.push({ kind: "added", to });
  for (const from of gone) changes.push({ kind: "removed", from });
  return changes;
}

/**
 * The marks that go under the pieces, and over them.
 * @param {Change[]} changes
 * @param {Layout} layout
 * @param {string[]} path
 * @param {string[]} sides
 */
export function drawChanges(changes, layout, path, sides) {
  // Without a grid, a move's cells may hold other things by now.
  const marked = new Set(layout.grid === "none" ? [] : path);
  const over = changes.flatMap(({ kind, from, to }) => {
    if (kind === "moved" && from && layout.grid !== "none") marked.add(from.key);
    if (to && (kind === "moved" || kind === "added")) marked.add(to.key);
    if (kind === "turned" && to) {
      const corner = to.piece.shape === "disc" ? 0 : 21;
      return [disc({ x: to.x + corner, y: to.y - corner }, 5, "changed")];
    }
    if (kind === "counted" && from && to) {
      const gain = +(countOf(to) - countOf(from)).toFixed(2);
      const text = gain < 0 ? `−${-gain}` : `+${gain}`;
      return [caption({ x: to.x, y: to.y - 42 }, text, gain < 0 ? "loss" : "gain")];
    }
    // Cards leave the table all the time, and a piece that was landed on has its taker on top.
    const isSeen =
      from?.piece.shape !== "card" && !layout.places.get(from?.key ?? "")?.tokens.length;
    if (kind !== "removed" || !from || !isSeen) return [];
    const cross = svg("path", {
      class: "cross",
      d: `M${from.x - 9} ${from.y - 9}l18 18m0 -18l-18 18`,
    });
    return [svg("g", { class: "gone" }, drawPiece(from, sides).outer), cross];
  });
  const under = [...layout.places.values()]
    .filter(({ key }) => marked.has(key))
    .map((place) => cover(layout, place, "last", 2));
  return { under, over };
}

/**
 * @param {Change[]} changes
 * @param {Map<Token, ReturnType<typeof drawPiece>>} shapes
 * @param {(Point & {key: string})[]} path the move's cells
 */
export function animateChanges(changes, shapes, path) {
  for (const { kind, from, to } of changes) {
    const shape = to && shapes.get(to);
    if (!shape) continue;
    const timing = { duration: STEP_MS, easing: "ease-out" };
    if (kind === "moved" && from) {
      const stops = [from, ...(from.key === path[0]?.key ? path.slice(1, -1) : []), to];
      const translate = stops.map(({ x, y }) => `${x - to.x}px ${y - to.y}px`);
      shape.outer.parentNode?.append(shape.outer);
      shape.outer.animate({ translate }, { ...timing, duration: STEP_MS * (stops.length - 1) });
    } else shape.inner.animate({ scale: [kind === "turned" ? "0 1" : "0.4", "1"] }, timing);
  }
}
