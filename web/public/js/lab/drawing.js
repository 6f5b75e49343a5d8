// Draws a trace as it stood at any step.

/** @import { Trace, TraceNode } from "../types.js" */
/** @import { Placed } from "./layout.js" */
/** @import { Story, Subject } from "./story.js" */
import { classes, counted, svg } from "../dom.js";
import { layOutTree, LETTER } from "./layout.js";

const MAX_NODES = 3000;
/** @type {Record<string, (half: number) => string>} each stretched by `half` to either side */
const OUTLINES = {
  max: (half) => `M${-half} -27H${half}l31 44H${-half - 31}z`,
  min: (half) => `M${-half} 29H${half}l31 -44H${-half - 31}z`,
  chance: (half) => `M${-half} -22H${half}a22 22 0 0 1 0 44H${-half}a22 22 0 0 1 0 -44z`,
  leaf: (half) => `M${-half - 24} -15H${half + 24}v30H${-half - 24}z`,
};
/** Where a triangle is wide enough for its value. */
const VALUE_OFFSETS = { max: 6, min: -4, chance: 0, leaf: 0 };

/**
 * @param {Placed} placed
 * @param {Placed | undefined} parent
 */
function drawNode({ node, x, y, name, given, stretch, children }, parent) {
  // With several players, none is MAX or MIN.
  const shape = children.length === 0 ? "leaf" : node.player === undefined ? node.kind : "chance";
  const value = svg("text", { class: "value", x, y: y + VALUE_OFFSETS[shape] });
  const windowY = y + (parent || name ? 40 : -38);
  const window = svg("text", { class: "window", x, y: windowY });
  const backing = svg("rect", { y: windowY - 8, height: 16 });
  const outline = svg("path", {
    d: OUTLINES[shape](stretch / 2),
    transform: `translate(${x} ${y})`,
  });
  const label =
    name &&
    svg(
      "text",
      { class: "name", x, y: y - (shape === "max" || shape === "chance" ? 35 : 27) },
      name,
    );
  const edge = svg("path", { d: parent && `M${parent.x} ${parent.y}L${x} ${y - 14}` });
  return {
    node,
    shape,
    given,
    x,
    y,
    value,
    window,
    backing,
    edge,
    body: svg("g", {}, outline, value, backing, window, label),
  };
}

/**
 * @param {Trace} trace
 * @param {Subject} subject
 * @param {Story} story
 */
export function drawTree(trace, subject, story) {
  const { all, width, height } = layOutTree(trace.tree, subject, story);
  if (all.length > MAX_NODES) {
    throw new Error(`${counted(all.length, "node")} are too many to draw; choose a smaller depth`);
  }
  const parents = new Map(all.flatMap((parent) => parent.children.map((child) => [child, parent])));
  const parts = all.map((placed) => drawNode(placed, parents.get(placed)));
  const bestLine = [trace.tree];
  for (const index of trace.path) bestLine.push(bestLine[bestLine.length - 1].children[index]);

  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    svg("g", {}, ...parts.map(({ edge }) => edge)),
    svg("g", {}, ...parts.map(({ body }) => body)),
  );

  /** @param {number} step */
  const showStep = (step) => {
    const isEnd = step === story.steps.length - 1;
    const current = step > 0 && !isEnd && story.steps[step].node;
    for (const { node, shape, given, x, value, window, backing, edge, body } of parts) {
      const known = story.knownAt(node, step);
      const state = classes(known?.state ?? "ahead", isEnd && bestLine.includes(node) && "chosen");
      body.setAttribute("class", classes("node", shape, state, node === current && "current"));
      edge.setAttribute("class", `edge ${state}`);
      value.textContent = known?.value || given;
      window.textContent = known?.window ?? "";
      backing.setAttribute("x", String(x - (LETTER * window.textContent.length) / 2));
      backing.setAttribute("width", String(LETTER * window.textContent.length));
    }
  };
  const placeOf = (/** @type {TraceNode} */ wanted) => parts.find(({ node }) => node === wanted);
  return { picture, width, height, showStep, placeOf };
}
