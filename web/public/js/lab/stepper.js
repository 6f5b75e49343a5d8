// The controls that move through a traced search.

/** @import { Trace } from "../types.js" */
import { byId, find, setText } from "../dom.js";
import { isDecided } from "../scores.js";
import { drawTree } from "./drawing.js";
import { Story } from "./story.js";
import { centreOn, view } from "./viewer.js";

const AUTO_STEP_MS = 800;
const slider = find("lab-step", HTMLInputElement);

/** @type {Record<string, string | undefined>} */
const NOTES = {
  negamax:
    "Negamax values each node for whoever moves there, so both sides take the highest, and a value changes sign with the turn.",
  max_n: "A leaf has a value for each player, counted from 0. Each takes what is best for itself.",
  paranoid:
    "The root's player takes the highest of its own values, and supposes that all the others want them low.",
};
const WIN_NOTE =
  "A win scores 30000 less the plies that it takes, so that a faster one is worth more: 29997 is a win on the third ply.";

/** @type {(step: number) => void} */
let draw = () => {};
let timer = 0;

/**
 * @param {Trace} trace
 * @param {import("./story.js").Subject} subject
 */
export function showTrace(trace, subject) {
  const story = new Story(trace, subject);
  const { showStep, placeOf, ...drawing } = drawTree(trace, subject, story);
  const hasWins =
    subject.tree === undefined && story.steps.some(({ node }) => isDecided(node.value ?? 0));
  setText("lab-note", [NOTES[trace.algorithm], hasWins && WIN_NOTE].filter(Boolean).join(" "));
  byId("lab-legend").hidden = trace.algorithm in NOTES;
  draw = (step) => {
    const { node, text } = story.steps[step];
    showStep(step);
    setText("lab-story", text);
    setText("lab-sketch", node.sketch?.join("\n") ?? "");
    centreOn(placeOf(node) ?? { x: 0, y: 0 });
  };
  byId("lab-result").hidden = false;
  view(drawing);
  slider.max = String(story.steps.length - 1);
  jump(0);
}

export function hideTrace() {
  setAuto(false);
  byId("lab-result").hidden = true;
}

/** @param {number} step the slider keeps it within the search */
function goTo(step) {
  slider.valueAsNumber = step;
  draw(slider.valueAsNumber);
}

/** @param {number} step */
function jump(step) {
  setAuto(false);
  goTo(step);
}

const isAtEnd = () => slider.value === slider.max;

/** @param {boolean} isOn */
function setAuto(isOn) {
  clearInterval(timer);
  byId("lab-auto").ariaPressed = String(isOn);
  if (!isOn) return;
  if (isAtEnd()) goTo(0);
  timer = setInterval(() => {
    goTo(slider.valueAsNumber + 1);
    if (isAtEnd()) setAuto(false);
  }, AUTO_STEP_MS);
}

const ACTIONS = {
  "lab-first": () => jump(0),
  "lab-back": () => jump(slider.valueAsNumber - 1),
  "lab-next": () => jump(slider.valueAsNumber + 1),
  "lab-last": () => jump(Number(slider.max)),
  "lab-auto": () => setAuto(byId("lab-auto").ariaPressed !== "true"),
};
for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
slider.addEventListener("input", () => jump(slider.valueAsNumber));
