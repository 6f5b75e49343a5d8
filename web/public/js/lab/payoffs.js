// Payoff tables: what each rule for deciding under uncertainty would choose.

/** @import { Decision, Verdict } from "../types.js" */
/** @import { Table } from "./spreadsheet.js" */
import { request } from "../api.js";
import { byId, enable, find, html } from "../dom.js";
import { download } from "../files.js";
import { attempt } from "../problems.js";
import { hideRequest } from "../request-panel.js";
import { field, remember } from "./fields.js";
import { numeral } from "./numerals.js";
import { readNumber, readTable } from "./spreadsheet.js";

const RULES = /** @type {const} */ ([
  ["maximin", "Maximin", "the best worst case"],
  ["maximax", "Maximax", "the best best case"],
  ["laplace", "Laplace", "the best mean"],
  ["hurwicz", "Hurwicz", "the best blend of best and worst"],
  ["minimax_regret", "Minimax regret", "the least greatest regret"],
]);

let running = new AbortController();

export async function openPayoffs() {
  if (byId("payoffs-result").hidden) await solve();
}

/**
 * @param {string} text
 * @param {string} name
 */
function number(text, name) {
  if (!text.trim()) return undefined;
  const value = [false, true].map((comma) => readNumber(text, comma)).find((it) => !isNaN(it));
  if (value === undefined) throw new Error(`${name} must be a number, not “${text}”`);
  return value;
}

function infoGap() {
  const typed = field("payoffs-distances")
    .value.split(/[\s;]+|,\s*/)
    .filter(Boolean);
  const requirement = number(field("payoffs-requirement").value, "the requirement");
  const windfall = number(field("payoffs-windfall").value, "the windfall");
  if (typed.length === 0 && requirement === undefined && windfall === undefined) return undefined;
  return { distances: typed.map((text) => number(text, "a distance")), requirement, windfall };
}

async function solve() {
  running.abort();
  const { signal } = (running = new AbortController());
  hideRequest();
  try {
    const table = readTable(field("payoffs-text").value);
    const optimism = number(field("payoffs-optimism").value, "optimism");
    const body = { ...table, kind: field("payoffs-kind").value, optimism, info_gap: infoGap() };
    const decision = await request("decisions/solve", { body, signal });
    /** @type {string} */
    const picture = await request("decisions/solve/svg", {
      body,
      signal,
      isText: true,
      quiet: true,
    });
    drawChoices(decision, table);
    find("payoffs-picture", HTMLImageElement).src =
      `data:image/svg+xml,${encodeURIComponent(picture)}`;
    enable("payoffs-download", () => download("decision.svg", picture));
    byId("payoffs-result").hidden = false;
  } catch (error) {
    if (!signal.aborted) byId("payoffs-result").hidden = true;
    throw error;
  }
}

/**
 * @param {Decision} decision
 * @param {Table} table
 */
function drawChoices(decision, { options }) {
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
byId("payoffs-kind").addEventListener("change", () => attempt(solve));
byId("payoffs-form").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(solve);
});
