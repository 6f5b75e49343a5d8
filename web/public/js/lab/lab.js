// The tree lab's form: what to search, and how.

import { request } from "../api.js";
import { byId, find } from "../dom.js";
import { currentMatch } from "../play/lobby.js";
import { attempt } from "../problems.js";
import { EXAMPLES } from "./examples.js";
import { showTrace } from "./stepper.js";

const [OWN_TREE, POSITION] = ["Your own tree", "The current position"];
const TREE_ALGORITHMS = ["alpha_beta", "minimax", "negamax", "expectiminimax"];
/** A position is first traced as deep as gives about this many leaves. */
const COMFORTABLE_LEAVES = 250;
/** Cuts need a depth of two, which can be drawn for up to this many moves. */
const MAX_MOVES_AT_DEPTH_2 = 50;

const source = find("lab-source", HTMLSelectElement);
const algorithm = find("lab-algorithm", HTMLSelectElement);
const depth = find("lab-depth", HTMLInputElement);
const treeText = find("lab-tree", HTMLTextAreaElement);

let running = new AbortController();

/** A typed tree is left as it was; the position may have changed since. */
export async function openLab() {
  if (algorithm.length === 0 || source.value === POSITION) await chooseSource();
}

function chooseSource() {
  const match = source.value === POSITION ? currentMatch() : undefined;
  const example = EXAMPLES[source.value];
  const names =
    match?.game.algorithms.filter((name) => !["auto", "mcts"].includes(name)) ?? TREE_ALGORITHMS;
  algorithm.replaceChildren(...names.map((name) => new Option(name)));
  algorithm.value = example?.algorithm ?? (names.includes("alpha_beta") ? "alpha_beta" : names[0]);
  if (example) treeText.value = JSON.stringify(example.tree);
  depth.value = match ? String(comfortableDepth(match.frame)) : "";
  byId("lab-tree-field").hidden = byId("lab-root-field").hidden = source.value === POSITION;
  return run();
}

/** @param {import("../play/match.js").Frame} frame */
function comfortableDepth({ position, choices, past }) {
  const moves = (past?.alternatives ?? choices)?.length || Infinity;
  if (position.dice || moves > MAX_MOVES_AT_DEPTH_2) return 1;
  const fitting = Math.log(COMFORTABLE_LEAVES) / Math.log(Math.max(3, moves));
  return Math.max(2, Math.floor(fitting));
}

function readTree() {
  try {
    return JSON.parse(treeText.value);
  } catch (cause) {
    const why = cause instanceof Error ? cause.message : cause;
    throw new Error(`the tree is not JSON (${why}); write it like [[3, 5], [2, 9]]`, { cause });
  }
}

/** @returns {{path: string, subject: Record<string, unknown>}} */
function chosenSubject() {
  if (source.value !== POSITION) {
    const root = find("lab-root", HTMLSelectElement).value;
    return { path: "trees/solve", subject: { tree: readTree(), root } };
  }
  const match = currentMatch();
  if (!match?.frame.position.to_move) {
    throw new Error("the game is over; start another, or choose one of its earlier moves");
  }
  const { board, to_move, rules, dice } = match.frame.position;
  return { path: `games/${match.game.name}/trace`, subject: { board, to_move, rules, dice } };
}

async function run() {
  running.abort();
  const { signal } = (running = new AbortController());
  try {
    const { path, subject } = chosenSubject();
    const body = {
      ...subject,
      algorithm: algorithm.value,
      depth: depth.value ? depth.valueAsNumber : undefined,
      prune_on_equal: find("lab-equal", HTMLInputElement).checked ? undefined : false,
    };
    showTrace(await request(path, { body, signal }), subject.tree);
  } catch (error) {
    // The last trace would pass for the answer to this request.
    if (!signal.aborted) byId("lab-result").hidden = true;
    throw error;
  }
}

source.append(...[...Object.keys(EXAMPLES), OWN_TREE, POSITION].map((name) => new Option(name)));
source.addEventListener("change", () => attempt(chooseSource));
treeText.addEventListener("input", () => (source.value = OWN_TREE));
for (const id of ["lab-algorithm", "lab-root", "lab-equal"]) {
  byId(id).addEventListener("change", () => attempt(run));
}
byId("lab-form").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(run);
});
