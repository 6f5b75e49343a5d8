// Reads cells and numbers as a spreadsheet copies or saves them, or as they are typed.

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
export function readCells(pasted) {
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
  const used = new Set(filled.flatMap((row) => [...row.keys()].filter((column) => row[column])));
  return filled.map((row) => row.filter((_, column) => used.has(column)));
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
    /^([-+]?(?:[1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.\d+)?(?:e[-+]?\d+)?)(%?)$/i.exec(plain) ?? [];
  return digits ? Number(digits.replaceAll(",", "")) / (percent ? 100 : 1) : NaN;
}
