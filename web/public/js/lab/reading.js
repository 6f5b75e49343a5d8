// Tells a table's names from its payoffs. What the cells do not settle becomes a question.

import { readCells, readNumber } from "./spreadsheet.js";

/**
 * @typedef {object} Question
 * @property {"header" | "labels" | "comma" | "row" | "column"} topic
 * @property {string[]} cells what it is about
 * @property {string} key for its answer, which so holds only while those cells stay
 * @property {boolean | undefined} answer
 */
/** @typedef {{name: string, isLeftOut: boolean}} Line */
/** @typedef {ReturnType<typeof readTable>} Reading */

/** Twice the server's limit, since names and rows that are left out count here. */
const MAX_LINES = 200;
const CHANCES = /\b(prob|likelihood|chances?\b)|^(weights?$|p$|pr? ?\()/i;
const SUMMARY = /\b(total|sum|mean|average|avg|expected|em?v|m(in|ax)(imum|i..)?)\b/i;

/**
 * What a cell is worth with a decimal point and with a decimal comma, as far as it is a number.
 * @param {string} cell
 */
const values = (cell) => [readNumber(cell), readNumber(cell, true)].filter(isFinite);
/**
 * `1O` is not a word, since it may be a mistyped number.
 * @param {string} cell
 */
const isWord = (cell) => /^[^\d\p{L}]*\p{L}/u.test(cell);
/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, it) => total + it, 0);
/**
 * Allows for figures that were rounded, as in 0.33, 0.33 and 0.33.
 * @type {(a: number, b: number) => boolean}
 */
const isNear = (a, b) => Math.abs(a - b) < 0.015;

/**
 * Removes the lines above the names: a title, or a heading that spans several states.
 * @param {string[][]} rows
 * @returns their text
 */
function takeTitle(rows) {
  const width = Math.max(...rows.map((row) => row.length));
  const title = [];
  while (rows.length > 1) {
    const [row, next] = rows;
    const filled = row.filter(Boolean);
    const hasGap = row.slice(1).filter(Boolean).length < width - 1;
    const isText = filled.every((cell) => /\p{L}/u.test(cell));
    const isTitle = hasGap && isText && (filled.length === 1 || next[0] === "");
    if (!isTitle) break;
    title.push(...filled);
    rows.shift();
  }
  return title.join(", ");
}

/**
 * Whether the first row is headings that were typed with no cell for the corner.
 * @param {string[][]} rows
 */
function lacksCorner([first, ...rest]) {
  if (rest.length === 0 || rest.some((row) => row.length !== first.length + 1)) return false;
  return first.every(isWord) || (!first.some(isWord) && isWord(rest[0][0]));
}

/**
 * @param {string[]} line the first row or column, from the corner on
 * @returns undefined if the cells leave it in doubt
 */
function holdsNames(line) {
  if (line[0] === "" || line.filter(Boolean).every(isWord)) return true;
  const numbers = line.map((cell) => values(cell)[0] ?? NaN);
  if (numbers.some(isNaN)) return undefined;
  const steps = numbers.slice(1).map((it, at) => it - numbers[at]);
  const isRising = steps.every((it) => it > 0);
  const isFallingEvenly = steps.every((it) => it < 0 && it === steps[0]);
  const isSeries = line.length > 2 && (isRising || isFallingEvenly);
  const isYears = line.every((cell) => /^(19|20)\d\d$/.test(cell));
  return isSeries || isYears ? undefined : false;
}

/**
 * `1,200` can be read with either decimal mark. `2,5` and `$1,200` cannot, and so settle it.
 * @param {string[]} cells
 * @param {string[]} twofold the numbers that have two readings
 * @returns undefined if the cells leave it in doubt
 */
function hasDecimalComma(cells, twofold) {
  const telling =
    cells.find((it) => values(it).length === 1) ?? twofold.find((it) => /[$£]\W*\d+,/.test(it));
  if (telling === undefined) return undefined;
  const hasComma = isNaN(readNumber(telling));
  // Money seldom has three decimals, so a `0.3` elsewhere does not make `1.200 €` into 1.2.
  const money = twofold.filter((it) => /\p{Sc}/u.test(it));
  return money.some((it) => Math.abs(readNumber(it, hasComma)) < 1000) ? undefined : hasComma;
}

/**
 * Whether a row or column may be more headings, probabilities, or worked out from the others.
 * @type {(names: string[], lines: number[][], at: number) => boolean}
 */
function mayBeAside(names, lines, at) {
  if (names[at] === "" && names.some(Boolean)) return true;
  if (CHANCES.test(names[at])) return true;
  if (at > 1 && names.slice(at).every((name) => SUMMARY.test(name))) return true;
  const others = lines.toSpliced(at, 1);
  const isShares = (/** @type {number[]} */ line) => line.every((it) => it >= 0 && it < 1);
  if (isShares(lines[at]) && isNear(sum(lines[at]), 1)) return !others.every(isShares);
  const isTotal = lines[at].every((it, cell) => isNear(it, sum(others.map((line) => line[cell]))));
  return isTotal && at > 1 && at === others.length && isWord(names[at]);
}

/**
 * @param {string} text
 * @param {Record<string, boolean | undefined>} answers by the key of each question
 * @param {string[]} related other numbers that the decimal mark will apply to
 */
export function readTable(text, answers = {}, related = []) {
  const rows = readCells(text);
  if (rows.length > MAX_LINES || rows.some((row) => row.length > MAX_LINES)) {
    throw new Error("the table is too large; it may have up to 100 options and 100 states");
  }
  if (rows.length === 0) throw new Error("the table is empty; paste a row for each option");
  const title = takeTitle(rows);
  if (lacksCorner(rows)) rows[0].unshift("");

  /** @type {Question[]} */
  const questions = [];
  /** @type {(topic: Question["topic"], cells: string[], evident?: boolean) => boolean} */
  const ask = (topic, cells, evident) => {
    const key = JSON.stringify([topic, ...cells]);
    const answer = answers[key] ?? evident;
    questions.push({ topic, cells, key, answer });
    return answer ?? false;
  };
  const firstColumn = rows.map(([cell]) => cell ?? "");
  const width = Math.max(...rows.map((row) => row.length));
  const top = Number(ask("header", rows[0], rows.length > 1 && holdsNames(rows[0])));
  const left = Number(ask("labels", firstColumn, width > 1 && holdsNames(firstColumn)));
  const heads = Array.from({ length: width - left }, (_, at) => (top && rows[0][left + at]) || "");
  const labels = firstColumn.slice(top).map((name) => (left ? name : ""));
  const cells = rows.slice(top).map((row) => heads.map((_, at) => row[left + at] ?? ""));

  const twofold = [...cells.flat(), ...related].filter((it) => new Set(values(it)).size > 1);
  const needsComma = hasDecimalComma(cells.flat(), twofold);
  const hasComma = twofold.length > 0 ? ask("comma", twofold, needsComma) : Boolean(needsComma);
  const numbers = cells.map((row) => row.map((cell) => readNumber(cell, hasComma)));

  /** @type {(topic: "row" | "column", noun: string, names: string[], lines: number[][]) => Line[]} */
  const named = (topic, noun, names, lines) =>
    names.map((given, at) => {
      const name = given || `${noun} ${at + 1}`;
      const about = [name, ...lines[at].map(String)];
      return { name, isLeftOut: mayBeAside(names, lines, at) && ask(topic, about) };
    });
  const columns = heads.map((_, at) => numbers.map((row) => row[at]));
  const options = named("row", "option", labels, numbers);
  const states = named("column", "state", heads, columns);
  return { title, questions, hasComma, options, states, cells, numbers };
}

/**
 * The table as the API takes it, unless a question is open.
 * @param {Reading} reading
 */
export function payoffsOf({ questions, hasComma, options, states, cells, numbers }) {
  if (questions.some(({ answer }) => answer === undefined)) return undefined;
  const kept = (/** @type {Line[]} */ lines) =>
    [...lines.keys()].filter((at) => !lines[at].isLeftOut);
  const payoffs = kept(options).map((row) =>
    kept(states).map((column) => {
      if (isFinite(numbers[row][column])) return numbers[row][column];
      const cell = cells[row][column];
      const mark = values(cell).length > 0 ? ` with a decimal ${hasComma ? "comma" : "point"}` : "";
      const fault = cell ? `“${cell}”, which is not a number${mark}` : "empty";
      throw new Error(
        `the payoff for ${options[row].name} under ${states[column].name} is ${fault}`,
      );
    }),
  );
  if (!payoffs[0]?.length) throw new Error("the table has no numbers; paste a row for each option");
  const names = (/** @type {Line[]} */ lines) => kept(lines).map((at) => lines[at].name);
  return { options: names(options), states: names(states), payoffs };
}
