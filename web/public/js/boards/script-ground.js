// What lies under a script's pieces: the cells, the regions and the labels.

/** @import { Diagram, Region } from "../types.js" */
/** @import { Layout, Place } from "./script-layout.js" */
import { classes, svg } from "../dom.js";
import { CARD, CELL, contains, lengthOf, spansOf } from "./script-layout.js";
import { colorOf, fitted } from "./script-pieces.js";
import { around, caption, centre, slab } from "./shapes.js";

/**
 * A shape that covers a cell.
 * @param {Layout} layout
 * @param {Place} place
 * @param {string} style
 */
export function cover({ grid }, { x, y, box, tokens, isInHand }, style, inset = 0) {
  const [width, height] = [box.width - 2 * inset, box.height - 2 * inset];
  if (grid === "hex") {
    const [across, down] = [width / 2, height / 4];
    const d = `M${x} ${y - 2 * down}l${across} ${down}v${2 * down}l${-across} ${down}l${-across} ${-down}v${-2 * down}z`;
    return svg("path", { class: style, d });
  }
  if (grid !== "none") return slab(around({ x, y }, width, height), inset, style);
  const isCard = isInHand || (tokens.length === 1 && tokens[0].piece.shape === "card");
  return slab(
    isCard ? around({ x, y }, CARD.width + 8, CARD.height + 8) : around({ x, y }, width, height),
    10,
    style,
  );
}

/**
 * @param {Layout} layout
 * @param {Place} place
 */
function tile(layout, place) {
  const { row, column, box, tokens } = place;
  if (layout.grid !== "none")
    return cover(layout, place, classes("tile", (row + column) % 2 === 1 && "odd"));
  const [width, height] = [
    Math.min(box.width - 6, CARD.width),
    Math.min(box.height - 6, CARD.height),
  ];
  return tokens.length === 0 && slab(around(place, width, height), 7, "slot");
}

/**
 * A region's parts under the cells, and over them.
 * @param {Layout} layout
 * @param {Region} region
 * @param {string[]} sides
 */
function drawRegion(layout, region, sides) {
  const { grid, counts, places, filled, pointAt } = layout;
  const [color, spans, box] = [colorOf(region, sides), spansOf(region), layout.boxOf(region)];
  const isEdge = spans.some(([first, last], axis) => last < 0 || first >= counts[axis]);
  if (isEdge) {
    // Mostly under the outer cells, so that it follows their outline.
    const [rows, columns] = spans.map((span, axis) =>
      span.map((at) => Math.min(Math.max(at, -0.42), counts[axis] - 0.58)),
    );
    const [a, b] = [0, 1].map((end) => pointAt(rows[end], columns[end]));
    const d = `M${a.x} ${a.y}L${b.x} ${b.y}`;
    return {
      under: svg("path", { class: classes("band", color), d, "stroke-width": 0.6 * CELL }),
      over: [],
    };
  }
  const text =
    region.text &&
    fitted(
      centre(box),
      region.text,
      classes("inscription", color),
      0.75 * box.height,
      0.9 * box.width,
    );
  if (grid === "hex") {
    const inside = [...places.values()].filter((place) => contains(region, place));
    return {
      over: [
        ...inside.map((place) => cover(layout, place, color ? `tint ${color}` : "outline")),
        text,
      ],
    };
  }
  const tint = color && slab(box, 0, `tint ${color}`);
  // A colour or a text is enough to mark a single row, column or cell.
  const isBlock = spans.every(([first, last]) => last > first);
  const outline = (isBlock || !(color || text)) && slab(box, 0, "outline");
  const isFilled = [...filled.values()].includes(region);
  return { under: isFilled && tint, over: [!isFilled && tint, outline, text] };
}

/**
 * Those of the rows are at the left and those of the columns at the top, whichever way the board is turned.
 * @param {Layout} layout
 * @param {Diagram["labels"]} labels
 */
function coordinates({ grid, counts, size, edge, isTurned, pointAt }, labels) {
  const [firstRow, firstColumn] = counts.map((count) => (isTurned ? count - 1 : 0));
  const rows = labels?.rows.slice(0, counts[0]).map((text, row) => {
    const { x, y } = pointAt(row, firstColumn);
    return caption(
      { x: x - size.width / 2 - edge - 5 * lengthOf(text) - 9, y },
      text,
      "coordinate",
    );
  });
  const columns = labels?.columns.slice(0, counts[1]).map((text, column) => {
    const { x, y } = pointAt(firstRow, column);
    const slant = grid === "hex" ? CELL / 3 : 0;
    return caption({ x: x - slant, y: y - size.height / 2 - edge - 14 }, text, "coordinate");
  });
  return [...(rows ?? []), ...(columns ?? [])];
}

/**
 * @param {Layout} layout
 * @param {Place} place
 */
function cellLabel({ grid }, { label, x, box }) {
  if (!label) return undefined;
  if (grid === "none") return caption({ x, y: box.y + box.height + 9 }, label, "coordinate");
  const left = box.x + 3 * lengthOf(label) + 3;
  return caption(
    grid === "hex" ? { x, y: box.y + 10 } : { x: left, y: box.y + 7 },
    label,
    "corner",
  );
}

/**
 * @param {Layout} layout
 * @param {Diagram} diagram
 * @param {string[]} sides
 */
export function drawGround(layout, { regions = [], labels }, sides) {
  const { grid, width, height } = layout;
  const places = [...layout.places.values()];
  const drawn = regions.map((region) => drawRegion(layout, region, sides));
  const ground = svg(
    "g",
    { class: grid },
    slab({ x: 0, y: 0, width, height }, 12, classes("frame", grid === "none" && "bare")),
  );
  const parts = [
    ...drawn.map(({ under }) => under),
    ...places.map((place) => tile(layout, place)),
    ...drawn.flatMap(({ over }) => over),
    ...coordinates(layout, labels),
    ...places.map((place) => cellLabel(layout, place)),
  ];
  for (const part of parts) if (part) ground.append(part);
  return ground;
}
