// Draws a trace as it stood at any step.

/** @import { Trace, TraceNode } from "../types.js" */
/** @import { Placed } from "./layout.js" */
/** @import { Story } from "./story.js" */
import { classes, counted, svg } from "../dom.js";
import { layOutTree } from "./layout.js";

const MAX_NODES = 3000;
const OUTLINES = {
  max: "M0 -27L31 17H-31z",
  min: "M0 29L31 -15H-31z",
  chance: "M-22 0a22 22 0 1 0 44 0a22 22 0 1 0 -44 0z",
  leaf: "M-24 -15h48v30h-48z",
};
/** Where a triangle is wide enough for its value. */
const VALUE_OFFSETS = { max: 6, min: -4, chance: 0, leaf: 0 };

/**
 * @param {Placed} placed
 * @param {Placed | undefined} parent
 */
function drawNode({ node, x, y, name, given, children }, parent) {
  const shape = children.length > 0 ? node.kind : "leaf";
  const value = svg("text", { class: "value", x, y: y + VALUE_OFFSETS[shape] });
  const windowY = y + (parent ? 40 : -38);
  const window = svg("text", { class: "window", x, y: windowY });
  const backing = svg("rect", { x: x - 40, y: windowY - 8, width: 80, height: 16 });
  const outline = svg("path", { d: OUTLINES[shape], transform: `translate(${x} ${y})` });
  const label = name && svg("text", { class: "name", x, y: y - (shape === "max" ? 35 : 27) }, name);
  const edge = svg("path", { d: parent && `M${parent.x} ${parent.y}L${x} ${y - 14}` });
  return {
    node,
    shape,
    given,
    x,
    y,
    value,
    window,
    edge,
    body: svg("g", {}, outline, value, backing, window, label),
  };
}

/**
 * @param {Trace} trace
 * @param {unknown} typedTree
 * @param {Story} story
 */
export function drawTree(trace, typedTree, story) {
  const { all, width, height } = layOutTree(trace.tree, typedTree);
  if (all.length > MAX_NODES) {
    throw new Error(`${counted(all.length, "node")} are too many to draw; choose a smaller depth`);
  }
  const parents = new Map(all.flatMap((parent) => parent.children.map((child) => [child, parent])));
  const parts = all.map((placed) => drawNode(placed, parents.get(placed)));
  const bestLine = [trace.tree];
  for (const index of trace.path) bestLine.push(bestLine[bestLine.length - 1].children[index]);

  const picture = svg(
    "svg",
    { width, height, "aria-hidden": true },
    svg("g", {}, ...parts.map(({ edge }) => edge)),
    svg("g", {}, ...parts.map(({ body }) => body)),
  );

  /** @param {number} step */
  const showStep = (step) => {
    const isEnd = step === story.steps.length - 1;
    const current = step > 0 && !isEnd && story.steps[step].node;
    for (const { node, shape, given, value, window, edge, body } of parts) {
      const known = story.knownAt(node, step);
      const state = classes(known?.state ?? "ahead", isEnd && bestLine.includes(node) && "chosen");
      body.setAttribute("class", classes("node", shape, state, node === current && "current"));
      edge.setAttribute("class", `edge ${state}`);
      value.textContent = known?.value || given;
      value.classList.toggle("long", value.textContent.length > 4);
      window.textContent = known?.window ?? "";
    }
  };
  const placeOf = (/** @type {TraceNode} */ wanted) => parts.find(({ node }) => node === wanted);
  return { picture, showStep, placeOf };
}
