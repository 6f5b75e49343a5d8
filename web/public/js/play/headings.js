// The players, date and result of a PGN or an SGF, which the server reads past.

/** @import { Heading } from "../boards/types.js" */

/**
 * @typedef {object} Dialect
 * @property {Record<"white" | "black" | "date" | "result", string>} tags
 * @property {(tag: string) => RegExp} pattern its first group is the value
 * @property {RegExp} special what takes a backslash in a value
 * @property {(text: string, tag: string, value: string) => string} write
 * @property {string} dateMark
 */

/** @type {Dialect} */
const PGN = {
  tags: { white: "White", black: "Black", date: "Date", result: "Result" },
  pattern: (tag) => new RegExp(String.raw`\[${tag}\s+["“]((?:[^"”\\\n]|\\.)*)["”]\s*\]`),
  special: /["\\]/g,
  write(text, tag, value) {
    const tagged = text.replace(this.pattern(tag), () => `[${tag} "${value}"]`);
    return tag === "Result" ? tagged.replace(/\*(?=\s*$)/, () => value) : tagged;
  },
  dateMark: ".",
};

/** @type {Dialect} */
const SGF = {
  tags: { white: "PW", black: "PB", date: "DT", result: "RE" },
  pattern: (tag) => new RegExp(String.raw`(?<=[;\]]\s*)${tag}\s*\[((?:[^\]\\]|\\[^])*)\]`),
  special: /[\]\\]/g,
  write(text, tag, value) {
    return text
      .replace(this.pattern(tag), "")
      .replace("GM[1]", (mark) => `${mark}${tag}[${value}]`);
  },
  dateMark: "-",
};

/** @type {Record<string, Dialect | undefined>} */
const DIALECTS = { pgn: PGN, sgf: SGF };

const PGN_ENDING = /(?:^|\s)(1-0|0-1|1\/2-1\/2)\s*$/;
/** @type {[RegExp, string | null][]} */
const WINNERS = [
  [/^(1-0$|W\+)/, "white"],
  [/^(0-1$|B\+)/, "black"],
  [/^(1\/2-1\/2|0|Draw|Jigo)$/i, null],
];

/**
 * @param {{pgn?: unknown, sgf?: unknown}} request for a session
 * @returns {Heading}
 */
export function readHeading({ pgn, sgf }) {
  const [text, { tags, pattern }] = typeof pgn === "string" ? [pgn, PGN] : [sgf, SGF];
  if (typeof text !== "string") return {};
  /** @param {string} tag */
  const read = (tag) => {
    const value = pattern(tag).exec(text)?.[1].replace(/\\(.)/g, "$1").trim();
    return value && /[^?.*]/.test(value) ? value : undefined;
  };
  const written = read(tags.result) ?? PGN_ENDING.exec(text)?.[1] ?? "";
  const known = WINNERS.find(([mark]) => mark.test(written));
  return {
    names: { white: read(tags.white), black: read(tags.black) },
    date: read(tags.date),
    result: known && { text: written, winner: known[1] },
  };
}

/**
 * @param {string} text a game as the server writes it
 * @param {string} extension
 * @param {Heading} heading
 */
export function withHeading(text, extension, { names, date, result }) {
  const dialect = DIALECTS[extension];
  if (!dialect) return text;
  const { tags, special, dateMark } = dialect;
  const values = [
    [tags.white, names?.white],
    [tags.black, names?.black],
    [tags.date, date?.replace(/[.-]/g, dateMark)],
    [tags.result, result?.text],
  ];
  return values.reduce(
    (written, [tag = "", value]) =>
      value ? dialect.write(written, tag, value.replace(special, "\\$&")) : written,
    text,
  );
}
