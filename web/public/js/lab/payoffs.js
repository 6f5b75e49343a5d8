// Payoff tables: what each rule for deciding under uncertainty would choose.

/** @import { Decision, Verdict } from "../types.js" */
import { request } from "../api.js";
import { byId, enable, find, html } from "../dom.js";
import { download } from "../files.js";
import { attempt, dismiss } from "../problems.js";
import { hideRequest } from "../request-panel.js";
import { storedByTab } from "../storage.js";
import { field, remember } from "./fields.js";
import { numeral } from "./numerals.js";
import { drawReading } from "./reading-panel.js";
import { payoffsOf, readTable } from "./reading.js";
import { readNumber } from "./spreadsheet.js";

const RULES = /** @type {const} */ ([
  ["maximin", "Maximin", "the best worst case"],
  ["maximax", "Maximax", "the best best case"],
  ["laplace", "Laplace", "the best mean"],
  ["hurwicz", "Hurwicz", "the best blend of best and worst"],
  ["minimax_regret", "Minimax regret", "the least greatest regret"],
]);

const answers = storedByTab(
  "payoffs.answers",
  /** @type {Record<string, boolean | undefined>} */ ({}),
);
let running = new AbortController();

export async function openPayoffs() {
  if (byId("payoffs-result").hidden) await solve();
}

/** The numbers beside the table, as they were typed. */
function settings() {
  const list = field("payoffs-distances").value.trim();
  return {
    optimism: field("payoffs-optimism").value,
    requirement: field("payoffs-requirement").value,
    windfall: field("payoffs-windfall").value,
    // A comma can be a decimal mark only in a list that something else divides.
    distances: list.split(/[\s;]/.test(list) ? /,?[\s;]+/ : ",").filter(Boolean),
  };
}

/** @param {boolean} hasComma the table's decimal mark, for a number that can have either */
function readSettings(hasComma) {
  /** @type {(text: string, name: string) => number | undefined} */
  const number = (text, name) => {
    if (!text.trim()) return undefined;
    const value = [hasComma, !hasComma].map((comma) => readNumber(text, comma)).find(isFinite);
    if (value === undefined) throw new Error(`${name} must be a number, not “${text}”`);
    return value;
  };
  const typed = settings();
  const distances = typed.distances.map((text) => number(text, "a distance"));
  const requirement = number(typed.requirement, "the requirement");
  const windfall = number(typed.windfall, "the windfall");
  const isAsked = distances.length > 0 || requirement !== undefined || windfall !== undefined;
  return {
    optimism: number(typed.optimism, "optimism"),
    info_gap: isAsked ? { distances, requirement, windfall } : undefined,
  };
}

/** Shows how the form now reads, and takes away the answers to what it held before. */
function read() {
  running.abort();
  hideRequest();
  byId("payoffs-result").hidden = true;
  try {
    const related = Object.values(settings()).flat();
    const reading = readTable(field("payoffs-text").value, answers.get(), related);
    byId("payoffs-reading").hidden = false;
    drawReading(reading, (key, answer) => {
      const earlier = answers.get();
      const current = reading.questions.map((it) => [it.key, earlier[it.key]]);
      answers.set({ ...Object.fromEntries(current), [key]: answer });
      submit();
    });
    return reading;
  } catch (error) {
    byId("payoffs-reading").hidden = true;
    throw error;
  }
}

async function solve() {
  const reading = read();
  const table = payoffsOf(reading);
  if (!table) return;
  const { signal } = (running = new AbortController());
  const body = { ...table, kind: field("payoffs-kind").value, ...readSettings(reading.hasComma) };
  const decision = await request("decisions/solve", { body, signal });
  /** @type {string} */
  const picture = await request("decisions/solve/svg", { body, signal, isText: true, quiet: true });
  drawChoices(decision, table.options);
  find("payoffs-picture", HTMLImageElement).src =
    `data:image/svg+xml,${encodeURIComponent(picture)}`;
  enable("payoffs-download", () => download("decision.svg", picture));
  byId("payoffs-result").hidden = false;
}

const submit = () => attempt(solve, { outlastsOutage: true });

/**
 * @param {Decision} decision
 * @param {string[]} options
 */
function drawChoices(decision, options) {
  /** @type {(title: string, aim: string, choice: string, value: string) => HTMLElement} */
  const row = (title, aim, choice, value) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, `${title} `, html("small", {}, aim)),
      html("td", {}, choice),
      html("td", {}, value),
    );
  const either = (/** @type {Verdict["options"]} */ chosen) => chosen.join(" or ") || "none";
  const rows = RULES.flatMap(([rule, title, aim]) => {
    const verdict = decision[rule];
    return verdict ? [row(title, aim, either(verdict.options), numeral(verdict.value))] : [];
  });
  const { info_gap, mixed } = decision;
  if (info_gap) {
    const robustness = info_gap.robustness[options.indexOf(String(info_gap.options[0]))];
    const value = typeof robustness === "number" ? numeral(robustness) : "–";
    rows.push(row("Info-gap", "the most robust", either(info_gap.options), value));
  }
  const shares = options.flatMap((option, at) =>
    mixed.row[at] > 0 ? [`${mixed.fractions?.row[at] ?? numeral(mixed.row[at])} × ${option}`] : [],
  );
  const value = mixed.fractions?.value.replace("-", "−") ?? numeral(mixed.value);
  rows.push(row("Mixed strategy", "against an opponent", shares.join(", "), value));
  byId("payoffs-choices").replaceChildren(...rows);
}

field("payoffs-text").value =
  "\tboom\tsteady\tslump\nshares\t12\t3\t-4\nbonds\t6\t5\t1\ncash\t2\t2\t2";
remember(
  ...[...byId("payoffs-form").querySelectorAll("input, select, textarea")].map(({ id }) => id),
);
byId("payoffs-kind").addEventListener("change", submit);
byId("payoffs-form").addEventListener("input", () => {
  dismiss();
  try {
    read();
  } catch {
    // Solve says what is wrong, once the typing is done.
  }
});
byId("payoffs-form").addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
  byId("payoffs-questions").querySelector(".open")?.querySelector("button")?.focus();
});
