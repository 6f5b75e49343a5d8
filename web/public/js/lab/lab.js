// The tree lab's form: what to search, and how.

/** @import { Subject } from "./story.js" */
import { request } from "../api.js";
import { byId, find } from "../dom.js";
import { download } from "../files.js";
import { readJson } from "../json.js";
import { enterLobby } from "../play/lobby.js";
import { setupOf } from "../play/position.js";
import { attempt, dismiss } from "../problems.js";
import { hideRequest } from "../request-panel.js";
import { storedByTab } from "../storage.js";
import { EXAMPLES } from "./examples.js";
import { remember } from "./fields.js";
import { hideTrace, showTrace } from "./stepper.js";

const [OWN_TREE, EXERCISE, POSITION] = ["Your own tree", "An exercise", "The current position"];
const EDITED = "An edited example";
const TREE_ALGORITHMS = ["alpha_beta", "minimax", "negamax", "expectiminimax", "max_n", "paranoid"];
/** A position is first traced as deep as gives about this many leaves. */
const COMFORTABLE_LEAVES = 250;
/** Cuts need a depth of two, which can be drawn for up to this many moves. */
const MAX_MOVES_AT_DEPTH_2 = 50;

const source = find("lab-source", HTMLSelectElement);
const algorithm = find("lab-algorithm", HTMLSelectElement);
const root = find("lab-root", HTMLSelectElement);
const depth = find("lab-depth", HTMLInputElement);
const treeText = find("lab-tree", HTMLTextAreaElement);
const seed = find("lab-seed", HTMLInputElement);
const FIRST_TREE = "[[3, 5], [2, 9]]";
/** The trees that are typed, by their source. */
const typed = new Map([
  [OWN_TREE, storedByTab("lab.tree", FIRST_TREE)],
  [EDITED, storedByTab("lab.edited", FIRST_TREE)],
]);
const lastSource = storedByTab("lab.source", Object.keys(EXAMPLES)[0]);

let running = new AbortController();
/** @type {{path: string, body: object, seed?: string} | undefined} the request behind the trace on show */
let shown;

/** A tree is left as it was; the position may have changed since. */
export async function openLab() {
  if (!shown || source.value === POSITION) await chooseSource();
}

async function chooseSource() {
  lastSource.set(source.value);
  treeText.value = typed.get(source.value)?.get() ?? JSON.stringify(EXAMPLES[source.value] ?? []);
  showFields();
  depth.value = "";
  offerAlgorithms(TREE_ALGORITHMS);
  if (source.value === POSITION) {
    hideTrace();
    const { game, frame, session } = await enterLobby();
    offerAlgorithms(game.algorithms.filter((name) => !["auto", "mcts"].includes(name)));
    const { dice, cube } = frame.position;
    depth.value = String(dice || cube ? 1 : comfortableDepth(session.legal_moves.length));
  }
  await run();
}

/** Where each player has a value of its own, nobody is MIN. */
const hasRoot = () => source.value !== POSITION && !/["“]values["”]\s*:/.test(treeText.value);

function showFields() {
  byId("lab-tree-field").hidden = source.value === POSITION;
  byId("lab-root-field").hidden = !hasRoot();
  byId("lab-exercise").hidden = source.value !== EXERCISE;
}

/** @param {string[]} names */
function offerAlgorithms(names) {
  // The server knows which one a tree needs.
  algorithm.replaceChildren(new Option("automatic", ""), ...names.map((name) => new Option(name)));
}

/** @param {number} moves */
function comfortableDepth(moves) {
  if (moves === 0 || moves > MAX_MOVES_AT_DEPTH_2) return 1;
  const fitting = Math.log(COMFORTABLE_LEAVES) / Math.log(Math.max(3, moves));
  return Math.max(2, Math.floor(fitting));
}

const readTree = () =>
  readJson(
    treeText.value,
    (fault) => `the tree is not JSON (${fault}); write it like [[3, 5], [2, 9]]`,
  );

/** @param {string} id */
function numberIn(id) {
  const { value, valueAsNumber, validity, labels } = find(id, HTMLInputElement);
  if (validity.badInput) throw new Error(`${labels?.[0].textContent?.trim()} must be a number`);
  return value ? valueAsNumber : undefined;
}

/** @type {(tree: unknown) => unknown} */
const negated = (tree) => (Array.isArray(tree) ? tree.map(negated) : -Number(tree));

/** @param {AbortSignal} signal */
async function setExercise(signal) {
  const [branching, depth, min_cuts] = ["lab-branching", "lab-levels", "lab-cuts"].map(numberIn);
  const body = { branching, depth, min_cuts, seed: numberIn("lab-seed") };
  /** @type {{tree: unknown, seed: number}} */
  const exercise = await request("trees/generate", { body, signal });
  // Its cuts are counted for MAX, and MIN makes the same ones once the signs are changed.
  treeText.value = JSON.stringify(root.value === "min" ? negated(exercise.tree) : exercise.tree);
  seed.value = String(exercise.seed);
  seed.dispatchEvent(new Event("input"));
}

/** @returns {Promise<{path: string, fields: object, subject: Subject}>} */
async function chosenSubject() {
  if (source.value !== POSITION) {
    const tree = readTree();
    const fields = { tree, root: hasRoot() && root.value === "min" ? "min" : undefined };
    return { path: "trees/solve", fields, subject: { tree, nameOf: ({ name }) => name } };
  }
  const { game, board, frame } = await enterLobby();
  const { position } = frame;
  if (!position.to_move) {
    throw new Error("the game is over; start another, or choose one of its earlier moves");
  }
  /** @type {Subject["nameOf"]} */
  const nameOf = ({ name, move }) =>
    typeof move === "number" ? board.moveName(move, undefined, position) : name;
  return { path: `games/${game.name}/trace`, fields: setupOf(position), subject: { nameOf } };
}

async function run() {
  running.abort();
  const { signal } = (running = new AbortController());
  // After an error, the last trace or request would pass for this one's.
  hideRequest();
  try {
    if (source.value === EXERCISE) await setExercise(signal);
    const { path, fields, subject } = await chosenSubject();
    const body = {
      ...fields,
      algorithm: algorithm.value || undefined,
      depth: numberIn("lab-depth"),
      prune_on_equal: find("lab-equal", HTMLInputElement).checked ? undefined : false,
    };
    const trace = await request(path, { body, signal });
    showTrace(trace, subject);
    algorithm.options[0].text = algorithm.value ? "automatic" : `automatic: ${trace.algorithm}`;
    shown = { path, body, seed: source.value === EXERCISE ? seed.value : undefined };
  } catch (error) {
    if (signal.aborted) return;
    dropTrace();
    throw error;
  }
}

function dropTrace() {
  hideTrace();
  algorithm.options[0].text = "automatic";
  shown = undefined;
}

/** @param {() => Promise<unknown>} action */
const submit = (action) => attempt(action, { outlastsOutage: true });

/** @param {"worksheet" | "solution"} name */
async function downloadPicture(name) {
  const body = { ...shown?.body, worksheet: name === "worksheet" };
  const file = shown?.seed ? `${name}-seed-${shown.seed}.svg` : `${name}.svg`;
  download(file, await request(`${shown?.path}/svg`, { body, isText: true }));
}

const sources = [...Object.keys(EXAMPLES), OWN_TREE, EDITED, EXERCISE, POSITION];
source.append(...sources.map((name) => new Option(name)));
source.selectedIndex = Math.max(0, sources.indexOf(lastSource.get()));
remember("lab-root", "lab-branching", "lab-levels", "lab-cuts", "lab-seed");

source.addEventListener("change", () => submit(chooseSource));
treeText.addEventListener("input", () => {
  // An edit to an example must not write over a tree of the user's own.
  const isOwnFree = typed.get(OWN_TREE)?.get() === FIRST_TREE;
  if (!typed.has(source.value)) lastSource.set((source.value = isOwnFree ? OWN_TREE : EDITED));
  typed.get(source.value)?.set(treeText.value);
  showFields();
});
for (const id of ["lab-algorithm", "lab-root", "lab-equal"]) {
  byId(id).addEventListener("change", () => submit(run));
}
// What is on show belongs to the form as it was.
byId("lab-form").addEventListener("input", () => {
  running.abort();
  dropTrace();
  hideRequest();
  dismiss();
});
byId("lab-form").addEventListener("submit", (event) => {
  event.preventDefault();
  submit(run);
});
byId("lab-another").addEventListener("click", () => {
  seed.value = "";
  submit(run);
});
for (const name of /** @type {const} */ (["worksheet", "solution"])) {
  byId(`lab-${name}`).addEventListener("click", () => submit(() => downloadPicture(name)));
}
