// Retells a trace as the steps that the search took.

/** @import { Trace, TraceNode, Update } from "../types.js" */
import { counted } from "../dom.js";
import { meaning, numeral, tuple } from "./numerals.js";

/**
 * What is known of a node from some step on.
 * @typedef {object} Knowledge
 * @property {number} since
 * @property {"open" | "done" | "cut"} state
 * @property {string} value
 * @property {string} window
 */

/** @typedef {{node: TraceNode, text: string}} Step */
/** @typedef {Pick<Update, "alpha" | "beta">} Window */

/**
 * What was searched.
 * @typedef {object} Subject
 * @property {unknown} [tree] as it was sent; left out for a game
 * @property {(node: TraceNode) => string | null} nameOf a node, or the move that leads to it
 */

const BOUNDS = { exact: "", lower: "≥", upper: "≤" };

/** @param {TraceNode} node */
const chooser = ({ kind, player }) =>
  player !== undefined ? `player ${player}` : kind === "chance" ? kind : kind.toUpperCase();

/** @param {Window} window */
const spoken = ({ alpha, beta }) =>
  `α = ${numeral(alpha ?? -Infinity)} and β = ${numeral(beta ?? Infinity)}`;

export class Story {
  /** @type {Step[]} */
  steps = [];
  /** @type {Map<TraceNode, Knowledge[]>} */
  #knowledge = new Map();
  #algorithm;
  #subject;

  /**
   * @param {Trace} trace
   * @param {Subject} subject
   */
  constructor({ tree, algorithm, nodes, leaves, path }, subject) {
    this.#algorithm = algorithm;
    this.#subject = subject;
    this.#tell(tree, "The search has not begun. Step through it, or jump to its end.");
    this.#visit(tree);
    const best = tree.kind !== "chance" && tree.children[path[0]];
    const name = best && subject.nameOf(best);
    const branch = name ? `“${name}”` : `branch ${path[0] + 1} from the left`;
    const move = best ? ` The best move is ${branch}.` : "";
    const work = `${counted(nodes, "node")} and valued ${counted(leaves, "leaf", "leaves")}`;
    this.#tell(tree, `The root ${this.#worth(tree)}${move} The search entered ${work}.`);
  }

  /**
   * All that a node will show, for it to be given room.
   * @param {TraceNode} node
   */
  allOf(node) {
    return this.#knowledge.get(node) ?? [];
  }

  /**
   * @param {TraceNode} node
   * @param {number} step
   */
  knownAt(node, step) {
    return this.#knowledge.get(node)?.findLast(({ since }) => since <= step);
  }

  get #hasWindows() {
    return ["alpha_beta", "paranoid"].includes(this.#algorithm);
  }

  /**
   * Negamax values each node for whoever is to move there.
   * @param {TraceNode} node
   */
  #sign(node) {
    return this.#algorithm === "negamax" && node.kind === "min" ? -1 : 1;
  }

  /** @param {TraceNode} node */
  #value(node) {
    const isShared = this.#algorithm === "max_n" || node.children.length === 0;
    if (node.values && isShared) return tuple(node.values);
    return BOUNDS[node.bound ?? "exact"] + numeral(this.#sign(node) * (node.value ?? 0));
  }

  /** @param {TraceNode} node */
  #worth(node) {
    const value = node.value ?? 0;
    const side =
      this.#sign(node) < 0
        ? `${numeral(value)} to MAX, so ${numeral(-value)} to MIN, whose turn it is`
        : this.#value(node);
    return `is worth ${side}.${this.#subject.tree === undefined ? meaning(value) : ""}`;
  }

  /** @param {TraceNode} node */
  #name(node) {
    const name = this.#subject.nameOf(node);
    const kind = node.children.length === 0 ? "leaf" : `${chooser(node)} node`;
    return name === null ? kind : `${kind} “${name}”`;
  }

  /** @param {TraceNode} node */
  #visit(node) {
    const name = this.#name(node);
    if (node.children.length === 0) {
      this.#tell(node, `The ${name} ${this.#worth(node)}`);
      return this.#learn(node, "done", this.#value(node), "");
    }
    const entry = this.#hasWindows ? ` with ${spoken(node)}` : "";
    this.#tell(node, `Enter the ${name}${entry}.`);
    this.#learn(node, "open", "", this.#window(node));

    /** @type {Update | undefined} */
    let previous;
    /** @type {TraceNode | undefined} */
    let assured;
    for (const update of node.updates) {
      const child = node.children[update.child];
      this.#visit(child);
      const isBetter = this.#isBetter(node, child, assured);
      if (isBetter) assured = child;
      const news = this.#news(node, update, previous ?? node, isBetter);
      if (news) this.#tell(node, `At the ${name}, ${news}.`);
      this.#learn(node, "open", assured ? this.#soFar(node, assured) : "", this.#window(update));
      previous = update;
    }

    const cut = node.children.filter(({ pruned }) => pruned);
    if (cut.length > 0) {
      const why = this.#hasWindows
        ? `${spoken(previous ?? node)}, so play will avoid this node`
        : "one win is enough";
      this.#tell(
        node,
        `Cut: ${why}. The search skips ${counted(cut.length, "branch", "branches")}.`,
      );
      cut.forEach((child) => this.#cut(child));
    }
    this.#tell(node, `The ${name} returns ${this.#value(node)}.`);
    this.#learn(node, "done", this.#value(node), this.#window(previous ?? node));
  }

  /**
   * Whether a child assures the node's chooser of more than `best` does.
   * @param {TraceNode} node
   * @param {TraceNode} child
   * @param {TraceNode | undefined} best
   */
  #isBetter({ kind, player = 0 }, child, best) {
    // A child that is worth "at most 5" assures MAX of nothing.
    if (kind === "chance" || child.bound === (kind === "max" ? "upper" : "lower")) return false;
    const gain = (/** @type {TraceNode} */ { value, values = [] }) =>
      this.#algorithm === "max_n" ? values[player] : (kind === "max" ? 1 : -1) * (value ?? 0);
    return !best || gain(child) > gain(best);
  }

  /**
   * @param {TraceNode} node
   * @param {TraceNode} best its best child so far
   */
  #soFar(node, best) {
    if (this.#algorithm === "max_n") return tuple(best.values ?? []);
    const isRising = node.kind === "max" || this.#sign(node) < 0;
    return (isRising ? "≥" : "≤") + numeral(this.#sign(node) * (best.value ?? 0));
  }

  /**
   * What a child's return changed.
   * @param {TraceNode} node
   * @param {Update} update
   * @param {Window} before
   * @param {boolean} isBetter
   */
  #news(node, update, before, isBetter) {
    const child = node.children[update.child];
    if (node.kind === "chance") {
      const term = `${numeral(child.probability ?? 0)} × ${this.#value(child)}`;
      return `${term} brings the sum to ${numeral(update.value)}`;
    }
    if (this.#hasWindows) {
      if (update.alpha !== before.alpha) return `α rises to ${numeral(update.alpha ?? 0)}`;
      return update.beta !== before.beta && `β falls to ${numeral(update.beta ?? 0)}`;
    }
    if (this.#algorithm === "max_n") return isBetter && `its best so far is ${this.#value(child)}`;
    const best = `the best so far is ${numeral(this.#sign(node) * update.value)}`;
    if (this.#sign(node) === this.#sign(child)) return isBetter && best;
    const flipped = numeral(this.#sign(node) * (child.value ?? 0));
    return `the turn has changed, so ${this.#value(child)} becomes ${flipped}; ${best}`;
  }

  /** @param {Window} window */
  #window({ alpha, beta }) {
    return this.#hasWindows
      ? `α ${numeral(alpha ?? -Infinity)}  β ${numeral(beta ?? Infinity)}`
      : "";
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
