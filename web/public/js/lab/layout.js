// Places the nodes of a trace: leaves side by side, and each parent above its children.

/** @import { TraceNode } from "../types.js" */
/** @import { Story, Subject } from "./story.js" */
import { numeral, tuple } from "./numerals.js";

/**
 * @typedef {object} Placed
 * @property {TraceNode} node
 * @property {number} x
 * @property {number} y
 * @property {string} name shown on the edge above it
 * @property {string} given a leaf's value as it was typed, which a pruned node does not carry
 * @property {number} stretch how much wider than the least its outline must be, to hold its values
 * @property {Placed[]} children
 */

const [ROW, TOP, SIDE, LEAF_WIDTH, PARENT_WIDTH] = [96, 54, 24, 56, 72];
/** The width of a character in a name or a window, and in a value. */
export const [LETTER, DIGIT] = [7.5, 8.6];
/** The room for a value in the smallest outline. */
const ROOM = 34;
/** In a game, a longer run of pruned moves is drawn as one node. */
const MAX_PRUNED = 3;
const MAX_NAME = 24;

/** @param {unknown} typed */
const isNamed = (typed) =>
  Array.isArray(typed) && /\p{L}/u.test(typeof typed[0] === "string" ? typed[0] : "");

/**
 * @param {any} typed a node in any of the forms that the API takes
 * @returns {{value?: unknown, values?: unknown[], children?: unknown[]}}
 */
function readTyped(typed) {
  if (!Array.isArray(typed)) return typeof typed === "object" ? { ...typed } : { value: typed };
  if (!isNamed(typed)) return { children: typed };
  const [, ...rest] = typed;
  return rest.length === 1 && !isNamed(rest[0])
    ? { children: rest, ...readTyped(rest[0]) }
    : { children: rest };
}

/** @param {ReturnType<typeof readTyped>} leaf */
function givenValue({ value, values }) {
  if (Array.isArray(values)) return tuple(values.map(Number));
  return Number.isFinite(Number(value ?? NaN)) ? numeral(Number(value)) : "";
}

/**
 * @param {TraceNode} node
 * @param {Subject} subject
 */
function edgeName(node, { nameOf }) {
  const [name, { probability, player }] = [nameOf(node), node];
  const short = name && name.length > MAX_NAME ? `${name.slice(0, MAX_NAME)}…` : name;
  const chance = probability !== undefined && `${Number((100 * probability).toPrecision(3))}%`;
  const chooser = player !== undefined && node.children.length > 0 && `player ${player}`;
  return [short, chance, chooser].filter(Boolean).join(" ");
}

/**
 * @param {TraceNode} root
 * @param {Subject} subject
 * @param {Story} story
 */
export function layOutTree(root, subject, story) {
  /** @type {Placed[]} */
  const all = [];
  let right = SIDE;

  /** @type {(node: TraceNode, typed: unknown, depth: number, name: string) => Placed} */
  const place = (node, typed, depth, name) => {
    const written = readTyped(typed);
    const pruned = node.children.filter((child) => child.pruned).length;
    const folded = subject.tree === undefined && pruned > MAX_PRUNED ? pruned : 0;
    const shown = folded ? node.children.slice(0, 1 - folded) : node.children;
    const [left, firstPlaced] = [right, all.length];
    const children = shown.map((child, at) => {
      const childName = folded && child.pruned ? `${folded} more` : edgeName(child, subject);
      return place(child, written.children?.[at], depth + 1, childName);
    });
    const isLeaf = children.length === 0;
    const given = isLeaf ? givenValue(written) : "";
    const longest = (/** @type {"value" | "window"} */ part) =>
      story.allOf(node).reduce((most, known) => Math.max(most, known[part].length), 0);
    const stretch = Math.max(0, DIGIT * Math.max(given.length, longest("value")) - ROOM);
    const width = Math.max(
      (isLeaf ? LEAF_WIDTH : PARENT_WIDTH) + stretch,
      LETTER * Math.max(name.length, longest("window")) + 12,
    );
    // A parent that is wider than its children has them in its middle.
    const spare = Math.max(0, left + width - right);
    for (const below of all.slice(firstPlaced)) below.x += spare / 2;
    right += spare;
    const x = (left + right) / 2;
    const placed = { node, x, y: TOP + depth * ROW, name, given, stretch, children };
    all.push(placed);
    return placed;
  };

  const top = place(root, subject.tree, 0, edgeName(root, subject));
  const height = all.reduce((lowest, { y }) => Math.max(lowest, y), 0) + 36;
  return { top, all, width: right + SIDE, height };
}
