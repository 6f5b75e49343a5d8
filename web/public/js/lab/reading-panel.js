// Shows how a payoff table was read, with a switch for each thing that could be read otherwise.

/** @import { Question, Reading } from "./reading.js" */
import { button, byId, classes, html, setText } from "../dom.js";
import { numeral } from "./numerals.js";
import { readNumber } from "./spreadsheet.js";

/**
 * @param {Question} question
 * @returns {string[]} its title, how it is asked while open, and the answers for true and false
 */
function wording({ topic, cells }) {
  const [first] = cells;
  if (topic === "comma") {
    const as = (/** @type {boolean} */ hasComma) => numeral(readNumber(first, hasComma));
    return [
      `“${first}” is`,
      `Which number is “${first}”?`,
      `${as(true)} (decimal comma)`,
      `${as(false)} (decimal point)`,
    ];
  }
  if (topic === "header" || topic === "labels") {
    const line = topic === "header" ? "first row" : "first column";
    const sample = cells.slice(0, 4).join(", ") + (cells.length > 4 ? ", …" : "");
    return [`The ${line} holds`, `What does the ${line} (${sample}) hold?`, "Names", "Payoffs"];
  }
  const noun = topic === "row" ? "an option" : "a state";
  return [
    `The ${topic} “${first}”`,
    `Is the ${topic} “${first}” ${noun}? No rule here uses probabilities or totals.`,
    "Leave it out",
    `Keep it as ${noun}`,
  ];
}

/**
 * @param {Reading} reading
 * @param {(key: string, answer: boolean) => void} onAnswer
 */
export function drawReading(reading, onAnswer) {
  const panel = byId("payoffs-questions");
  const focused = panel.contains(document.activeElement) && document.activeElement?.id;
  const groups = reading.questions.map((question, at) => {
    const [title, asking, ...labels] = wording(question);
    const isOpen = question.answer === undefined;
    const choices = [true, false].map((answer, which) =>
      button(
        {
          id: `payoffs-${question.topic}-${at}-${answer}`,
          "aria-pressed": question.answer === answer,
        },
        () => onAnswer(question.key, answer),
        labels[which],
      ),
    );
    const legend = html("legend", {}, isOpen ? asking : title);
    return html("fieldset", { class: classes(isOpen && "open") }, legend, ...choices);
  });
  panel.replaceChildren(...groups);
  if (focused) document.getElementById(focused)?.focus();
  const isInDoubt = reading.questions.some(({ answer }) => answer === undefined);
  setText(
    "payoffs-doubt",
    isInDoubt
      ? "The table can be read in more than one way. Choose below, and it will be solved."
      : "",
  );
  drawCells(reading);
}

/** @param {Reading} reading */
function drawCells({ title, questions, options, states, cells, numbers }) {
  const mark = questions.find(({ topic, answer }) => topic === "comma" && answer === undefined);
  const unsettled = new Set(mark?.cells);
  /** @type {(isLeftOut: boolean, text: string) => Node | string} */
  const struck = (isLeftOut, text) => (isLeftOut ? html("del", {}, text) : text);
  const heads = states.map(({ name, isLeftOut }) =>
    html("th", { scope: "col" }, struck(isLeftOut, name)),
  );
  const rows = options.map((option, row) => {
    const payoffs = states.map((state, column) => {
      const isLeftOut = option.isLeftOut || state.isLeftOut;
      const cell = cells[row][column];
      if (isLeftOut) return html("td", {}, struck(true, cell));
      if (unsettled.has(cell)) return html("td", {}, `${cell} ?`);
      if (isFinite(numbers[row][column])) return html("td", {}, numeral(numbers[row][column]));
      return html("td", { class: "error" }, cell ? `“${cell}”` : "empty");
    });
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, struck(option.isLeftOut, option.name)),
      ...payoffs,
    );
  });
  const caption = title ? [html("caption", {}, title)] : [];
  byId("payoffs-cells").replaceChildren(...caption, html("tr", {}, html("td"), ...heads), ...rows);
}
