// The controls that move through a traced search.

/** @import { Trace } from "../types.js" */
import { byId, find, setText } from "../dom.js";
import { drawTree } from "./drawing.js";
import { Story } from "./story.js";

const AUTO_STEP_MS = 800;
const slider = find("lab-step", HTMLInputElement);
const canvas = byId("lab-canvas");

/** @type {(step: number) => void} */
let draw = () => {};
let timer = 0;

/**
 * @param {Trace} trace
 * @param {unknown} typedTree the tree as it was sent; undefined for a game
 */
export function showTrace(trace, typedTree) {
  const story = new Story(trace);
  const { picture, showStep, placeOf } = drawTree(trace, typedTree, story);
  draw = (step) => {
    const { node, text } = story.steps[step];
    showStep(step);
    setText("lab-story", text);
    setText("lab-sketch", node.sketch?.join("\n") ?? "");
    const { x, y } = placeOf(node) ?? { x: 0, y: 0 };
    canvas.scrollTo(x - canvas.clientWidth / 2, y - canvas.clientHeight / 2);
  };
  canvas.replaceChildren(picture);
  byId("lab-result").hidden = false;
  slider.max = String(story.steps.length - 1);
  jump(0);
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
