// The review: a graph of the score, and a count of the player's slips.

/** @import { GradedMove, ScoreUnit } from "../types.js" */
/** @import { Match } from "./match.js" */
import { byId, classes, counted, find, setText, svg } from "../dom.js";
import { attempt } from "../problems.js";
import { isDecided, longScore } from "../scores.js";
import { sideName } from "./wording.js";

const [WIDTH, HEIGHT, MARGIN] = [340, 120, 9];
const MIDDLE = HEIGHT / 2;
const SLIPS = { inaccuracy: "inaccuracies", mistake: "mistakes", blunder: "blunders" };

/**
 * A clear lead, where the unit means the same in every game.
 * @type {Partial<Record<ScoreUnit, number>>}
 */
const CLEAR_LEAD = { centipawns: 500, seeds: 14, points: 1.2 };

/** @param {Match} match */
export function drawReview(match) {
  const { grades, home } = match;
  byId("verdict").hidden = !grades;
  if (!grades) return;
  const own = grades.filter(({ side }) => side === home);
  const count = (/** @type {string} */ wanted) =>
    own.filter(({ grade }) => grade === wanted).length;
  const slips = Object.entries(SLIPS).map(([one, many]) => counted(count(one), one, many));
  setText("verdict-note", `above the line, ${sideName(match, home)} leads`);
  setText("tally", `${sideName(match, home)}: ${slips.join(", ")}.`);
  drawGraph(match, grades);
}

/**
 * @param {Match} match
 * @param {GradedMove[]} grades
 */
function drawGraph(match, grades) {
  const unit = match.game.score_unit;
  const scores = grades.map(({ side, score }) => (side === match.home ? score : -score));
  const estimates = scores.filter((score) => !isDecided(score)).map(Math.abs);
  const lead = CLEAR_LEAD[unit] ?? Math.max(1, ...estimates);
  const step = (WIDTH - 2 * MARGIN) / scores.length;
  const points = scores.map((score, index) => ({
    x: MARGIN + (index + 1) * step,
    y: MIDDLE - Math.tanh(score / lead) * (MIDDLE - MARGIN),
  }));
  const line = `M${MARGIN} ${MIDDLE}${points.map(({ x, y }) => `L${x} ${y}`).join("")}`;

  const stops = points.map(({ x, y }, index) => {
    const { grade } = grades[index];
    const stop = svg(
      "g",
      { class: classes("stop", grade, index === match.frame.past?.index && "viewed") },
      svg("title", {}, `Move ${index + 1}: ${longScore(scores[index], unit)}, ${grade}`),
      svg("rect", { x: x - step / 2, width: step, height: HEIGHT }),
      svg("circle", { cx: x, cy: y, r: grade in SLIPS ? 4 : Math.min(2.5, step / 4) }),
    );
    stop.addEventListener("click", () => attempt(() => match.lookBack(index)));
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
