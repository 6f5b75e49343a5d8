// Retells a trace as the steps that the search took.

/** @import { Trace, TraceNode } from "../types.js" */
import { counted } from "../dom.js";

/**
 * What is known of a node from some step on.
 * @typedef {object} Knowledge
 * @property {number} since
 * @property {"open" | "done" | "cut"} state
 * @property {string} value
 * @property {string} window
 */

/** @typedef {{node: TraceNode, text: string}} Step */

const BOUNDS = { exact: "", lower: "≥", upper: "≤" };

/** @param {number} value */
export const numeral = (value) =>
  String(Number(value.toPrecision(5)))
    .replace("Infinity", "∞")
    .replace("-", "−");

/** @param {TraceNode} node */
const valueOf = ({ value, bound }) => BOUNDS[bound ?? "exact"] + numeral(value ?? 0);

/** @param {TraceNode} node */
const nameOf = ({ kind, name, children }) =>
  (children.length === 0 ? "leaf" : `${kind === "chance" ? kind : kind.toUpperCase()} node`) +
  (name === null ? "" : ` “${name}”`);

export class Story {
  /** @type {Step[]} */
  steps = [];
  /** @type {Map<TraceNode, Knowledge[]>} */
  #knowledge = new Map();
  #hasWindows;

  /** @param {Trace} trace */
  constructor({ tree, algorithm, nodes, leaves, value }) {
    this.#hasWindows = algorithm === "alpha_beta";
    this.#tell(tree, "The search has not begun. Step through it, or jump to its end.");
    this.#visit(tree);
    const work = `${counted(nodes, "node")} and valued ${counted(leaves, "leaf", "leaves")}`;
    this.#tell(tree, `The root is worth ${numeral(value)}. The search entered ${work}.`);
  }

  /**
   * @param {TraceNode} node
   * @param {number} step
   */
  knownAt(node, step) {
    return this.#knowledge.get(node)?.findLast(({ since }) => since <= step);
  }

  /** @param {TraceNode} node */
  #visit(node) {
    if (node.children.length === 0) {
      this.#tell(node, `The ${nameOf(node)} is worth ${valueOf(node)}.`);
      return this.#learn(node, "done", valueOf(node), "");
    }
    let [alpha, beta] = [node.alpha ?? -Infinity, node.beta ?? Infinity];
    const window = () => (this.#hasWindows ? `α ${numeral(alpha)}  β ${numeral(beta)}` : "");
    const spoken = () => `α = ${numeral(alpha)} and β = ${numeral(beta)}`;
    this.#tell(node, `Enter the ${nameOf(node)}${this.#hasWindows ? ` with ${spoken()}` : ""}.`);
    this.#learn(node, "open", "", window());

    const isMax = node.kind === "max";
    const better = isMax ? Math.max : Math.min;
    let best = isMax ? -Infinity : Infinity;
    let assured = best;
    const entered = node.children.filter(({ pruned }) => !pruned);
    for (const child of entered.sort((a, b) => (a.order ?? 0) - (b.order ?? 0))) {
      this.#visit(child);
      if (node.kind === "chance") continue;
      best = better(best, child.value ?? best);
      // A child that is worth "at most 5" assures MAX of nothing.
      if (child.bound !== (isMax ? "upper" : "lower"))
        assured = better(assured, child.value ?? assured);
      if (isMax ? best > alpha : best < beta) {
        [alpha, beta] = isMax ? [best, beta] : [alpha, best];
        const news = this.#hasWindows
          ? isMax
            ? "α rises to"
            : "β falls to"
          : "the best so far is";
        this.#tell(node, `At the ${nameOf(node)}, ${news} ${numeral(best)}.`);
      }
      const soFar = Number.isFinite(assured) ? (isMax ? "≥" : "≤") + numeral(assured) : "";
      this.#learn(node, "open", soFar, window());
    }

    const cut = node.children.filter(({ pruned }) => pruned);
    if (cut.length > 0) {
      const why = this.#hasWindows
        ? `${spoken()}, so play will avoid this node`
        : "one win is enough";
      this.#tell(
        node,
        `Cut: ${why}. The search skips ${counted(cut.length, "branch", "branches")}.`,
      );
      cut.forEach((child) => this.#cut(child));
    }
    this.#tell(node, `The ${nameOf(node)} returns ${valueOf(node)}.`);
    this.#learn(node, "done", valueOf(node), window());
  }

  /** @param {TraceNode} node */
  #cut(node) {
    this.#learn(node, "cut", "", "");
    node.children.forEach((child) => this.#cut(child));
  }

  /**
   * @param {TraceNode} node
   * @param {string} text
   */
  #tell(node, text) {
    this.steps.push({ node, text });
  }

  /**
   * @param {TraceNode} node
   * @param {Knowledge["state"]} state
   * @param {string} value
   * @param {string} window
   */
  #learn(node, state, value, window) {
    const known = this.#knowledge.get(node) ?? [];
    known.push({ since: this.steps.length - 1, state, value, window });
    this.#knowledge.set(node, known);
  }
}
