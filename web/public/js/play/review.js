// The review: a graph of the winning chances, and how well each side played.

/** @import { GradedMove, Summary } from "../types.js" */
/** @import { Match } from "./match.js" */
import { byId, capitalised, classes, find, html, setText, svg } from "../dom.js";
import { GRADE_MARKS, lookAt } from "./move-list.js";
import { moveNumber, sideName } from "./wording.js";

const [WIDTH, HEIGHT, MARGIN] = [340, 100, 9];
const MIDDLE = HEIGHT / 2;
const FAULTS = { inaccuracy: "Inaccuracies", mistake: "Mistakes", blunder: "Blunders" };

/**
 * The server's advice names a field of its API, where the page has a button.
 * @param {string} warning
 */
const advice = (warning) =>
  `${capitalised(warning.replace(/, at under .*time_ms$/, ". Try Review deeper"))}.`;

/** @param {Match} match */
export function drawReview(match) {
  const { review, home } = match;
  byId("verdict").hidden = !review;
  if (!review) return;
  setText("verdict-note", `winning chances for ${sideName(match, home)}`);
  setText("verdict-warnings", (review.warnings ?? []).map(advice).join(" "));
  drawSummary(match, review.summary);
  drawGraph(match, review.byEntry);
}

/**
 * @param {Match} match
 * @param {Summary[]} sides
 */
function drawSummary(match, sides) {
  /** @type {(title: string, figure: (side: Summary) => string, style?: string) => HTMLElement} */
  const row = (title, figure, style) =>
    html(
      "tr",
      { class: style },
      html("th", { scope: "row" }, title),
      ...sides.map((side) => html("td", {}, figure(side))),
    );
  const hasUnclear = sides.some(({ grades }) => grades.unclear > 0);
  const counted = hasUnclear ? { ...FAULTS, unclear: "Unclear" } : FAULTS;
  const names = sides.map(({ side }) => html("th", { scope: "col" }, sideName(match, side)));
  byId("tally").replaceChildren(
    html("tr", {}, html("td"), ...names),
    row("Accuracy", ({ accuracy }) => (accuracy === null ? "–" : `${Math.round(accuracy)}%`)),
    ...Object.entries(counted).map(([grade, title]) =>
      row(title, ({ grades }) => String(grades[grade]), grade),
    ),
  );
}

/**
 * @param {Match} match
 * @param {(GradedMove | undefined)[]} byEntry
 */
function drawGraph(match, byEntry) {
  const graded = byEntry.flatMap((move, index) => (move ? [{ ...move, index }] : []));
  const step = (WIDTH - 2 * MARGIN) / graded.length;
  const points = graded.map(({ side, win_chance, grade, index }, at) => {
    const chance = side === match.home ? win_chance : 1 - win_chance;
    const y = MARGIN + (1 - chance) * (HEIGHT - 2 * MARGIN);
    return { x: MARGIN + (at + 1) * step, y, chance, grade, index };
  });
  const line = `M${MARGIN} ${MIDDLE}${points.map(({ x, y }) => `L${x} ${y}`).join("")}`;

  const stops = points.map(({ x, y, chance, grade, index }) => {
    const stop = svg(
      "g",
      { class: classes("stop", grade, index === match.frame.past && "viewed") },
      svg("title", {}, `${moveNumber(match, index)} ${Math.round(100 * chance)}%, ${grade}`),
      svg("rect", { x: x - step / 2, width: step, height: HEIGHT }),
      svg("circle", { cx: x, cy: y, r: grade in GRADE_MARKS ? 4 : Math.min(2.5, step / 4) }),
    );
    stop.addEventListener("click", () => lookAt(match, index));
    return stop;
  });
  const graph = find("graph", SVGSVGElement);
  graph.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  graph.replaceChildren(
    svg("path", { class: "area", d: `${line}V${MIDDLE}z` }),
    svg("path", { class: "axis", d: `M0 ${MIDDLE}H${WIDTH}` }),
    svg("path", { class: "curve", d: line }),
    ...stops,
  );
}
