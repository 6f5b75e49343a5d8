// Reads a table as a spreadsheet copies or saves it, or as it is typed.

/** @typedef {{options: string[], states: string[], payoffs: number[][]}} Table */

/**
 * @param {string} text
 * @returns the mark between the cells, unless it is spaces
 */
function separatorIn(text) {
  const unquoted = text.replace(/"[^"]*"/g, "");
  // In `1,5 2,5` and `$1,200 $300`, the commas belong to the numbers.
  const isSpaced = /\d\S* +[-−(\p{Sc}]*\d/u.test(unquoted) && !/\D,|,\D/.test(unquoted);
  return ["\t", ";", "|", ...(isSpaced ? [] : [","])].find((mark) => unquoted.includes(mark));
}

/**
 * @param {string} pasted
 * @returns {string[][]}
 */
function readCells(pasted) {
  // On a single line, as in `1 2; 3 4`, semicolons end the rows.
  const text = pasted.replace(/[\r\n]/.test(pasted.trim()) ? /\r\n?/g : /;/g, "\n");
  const separator = separatorIn(text);
  const [between, plain] = separator ? [`[${separator}]`, `[^${separator}\n]`] : [" +", "[^ \n]"];
  const cell = new RegExp(` *(?:"((?:[^"]|"")*)" *?|(${plain}*))( *\n|${between})`, "gy");
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, bare, end] of `${text}\n`.matchAll(cell)) {
    rows[rows.length - 1].push((quoted?.replaceAll('""', '"') ?? bare).trim());
    if (end.endsWith("\n")) rows.push([]);
  }
  // A selection often takes in empty rows and columns, and Markdown has a row of dashes.
  const filled = rows.filter((row) => row.some((it) => it && !/^:?--+:?$/.test(it)));
  return filled.map((row) => row.filter((_, column) => filled.some((other) => other[column])));
}

/**
 * NaN, unless it is like `-1,200.5`, `$40`, `12%` or, as accountants write a loss and a zero,
 * `(300)` and `$-`.
 * @param {string} text
 * @param {boolean} hasDecimalComma
 */
export function readNumber(text, hasDecimalComma = false) {
  const signed = text
    .replace(/[−–]/g, "-")
    .replace(/^(\p{Sc}\s*-|-\s*\p{Sc})$/u, "0")
    // Between digits, a space can only mark thousands.
    .replace(/(?<=\d,?)\s+(?=\d)(?!\d{3}\b)/g, "?")
    .replace(/[\s'’\p{Sc}]/gu, "")
    .replace(/^\((.*)\)$/, "-$1");
  const plain = hasDecimalComma
    ? signed.replace(/[.,]/g, (mark) => (mark === "," ? "." : ","))
    : signed;
  const [, digits, percent] =
    /^([-+]?(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d+)?(?:e[-+]?\d+)?)(%?)$/i.exec(plain) ?? [];
  return digits ? Number(digits.replaceAll(",", "")) / (percent ? 100 : 1) : NaN;
}

/**
 * The first row and column are names if they hold words, or if their corner is empty.
 * @param {string} text
 * @returns {Table}
 */
export function readTable(text) {
  const rows = readCells(text);
  if (rows.length === 0) throw new Error("the table is empty; paste a row for each option");
  // `1,200` alone is twelve hundred; beside `2,5` it is not.
  const hasDecimalComma = rows
    .flat()
    .some((it) => isNaN(readNumber(it)) && !isNaN(readNumber(it, true)));
  const isWord = (/** @type {string} */ it) =>
    /\p{L}/u.test(it) && isNaN(readNumber(it, hasDecimalComma));
  const hasTitle =
    isWord(rows[0][0]) && !rows[0].slice(1).some(Boolean) && rows[1]?.slice(1).some(isWord);
  if (hasTitle) rows.shift();
  if (rows[0].length === rows[1]?.length - 1 && isWord(rows[1][0])) rows[0].unshift("");
  // A word above options that are all numbers, such as sizes of an order, is no option itself.
  const isCaption = isWord(rows[0][0]) && !rows.slice(1).some(([first]) => isWord(first));
  const hasCorner =
    rows[0][0] === "" || (isCaption && rows.length > 1 && !rows[0].slice(1).some(isWord));
  const hasHeader = hasCorner || rows[0].slice(1).some(isWord);
  const body = rows.slice(hasHeader ? 1 : 0);
  if (body.length === 0) throw new Error("the table has no numbers; paste a row for each option");
  const skip = hasCorner || body.some(([first]) => isWord(first)) ? 1 : 0;

  const states = rows[0].slice(skip).map((name, at) => (hasHeader && name) || `state ${at + 1}`);
  const options = body.map(([name], at) => (skip && name) || `option ${at + 1}`);
  const payoffs = body.map((row, at) => {
    if (row.slice(skip + states.length).some(Boolean)) {
      throw new Error(`the row for ${options[at]} is longer than the first row`);
    }
    return states.map((state, column) => {
      const cell = row[skip + column] ?? "";
      const payoff = readNumber(cell, hasDecimalComma);
      if (!isNaN(payoff)) return payoff;
      const fault = cell ? `“${cell}”, which is not a number` : "empty";
      throw new Error(`the payoff for ${options[at]} under ${state} is ${fault}`);
    });
  });
  return { options, states, payoffs };
}
