// Places the nodes of a trace: leaves side by side, and each parent above its children.

/** @import { TraceNode } from "../types.js" */
import { numeral } from "./story.js";

/**
 * @typedef {object} Placed
 * @property {TraceNode} node
 * @property {number} x
 * @property {number} y
 * @property {string} name shown on the edge above it
 * @property {string} given a leaf's value as it was typed, which a pruned node does not carry
 * @property {Placed[]} children
 */

const [ROW, TOP, SIDE, MIN_WIDTH, PARENT_WIDTH, LETTER] = [92, 50, 24, 56, 104, 7.5];
/** In a game, a longer run of pruned moves is drawn as one node. */
const MAX_PRUNED = 3;
const MAX_NAME = 24;

/**
 * @param {unknown} typed a node in either of the forms that the API takes
 * @returns {{value?: unknown, children?: unknown[]}}
 */
function readTyped(typed) {
  if (Array.isArray(typed)) return { children: typed };
  return typeof typed === "object" ? { ...typed } : { value: typed };
}

/** @param {TraceNode} node */
function edgeName({ name, probability }) {
  const short = name && name.length > MAX_NAME ? `${name.slice(0, MAX_NAME)}…` : name;
  const chance = probability !== undefined && `${Number((100 * probability).toFixed(1))}%`;
  return [short, chance].filter(Boolean).join(" ");
}

/**
 * @param {TraceNode} root
 * @param {unknown} typedTree the tree as it was sent; undefined for a game
 */
export function layOutTree(root, typedTree) {
  /** @type {Placed[]} */
  const all = [];
  let right = SIDE;

  /** @type {(node: TraceNode, typed: unknown, depth: number, name: string) => Placed} */
  const place = (node, typed, depth, name) => {
    const { value, children: typedChildren } = readTyped(typed);
    const pruned = node.children.filter((child) => child.pruned).length;
    const folded = typedTree === undefined && pruned > MAX_PRUNED ? pruned : 0;
    const shown = folded ? node.children.slice(0, 1 - folded) : node.children;
    const left = right;
    const children = shown.map((child, at) => {
      const childName = folded && child.pruned ? `${folded} more` : edgeName(child);
      return place(child, typedChildren?.[at], depth + 1, childName);
    });
    const width = Math.max(
      children.length > 0 ? PARENT_WIDTH : MIN_WIDTH,
      name.length * LETTER + 12,
    );
    right = Math.max(right, left + width);
    const isLeaf = children.length === 0;
    const given = isLeaf && typeof value === "number" ? numeral(value) : "";
    const placed = { node, x: (left + right) / 2, y: TOP + depth * ROW, name, given, children };
    all.push(placed);
    return placed;
  };

  const top = place(root, typedTree, 0, "");
  const height = all.reduce((lowest, { y }) => Math.max(lowest, y), 0) + 36;
  return { top, all, width: right + SIDE, height };
}
