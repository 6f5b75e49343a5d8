// The moves so far. Choosing one shows the board as it was then.

/** @import { Match } from "./match.js" */
import { button, byId, html } from "../dom.js";
import { attempt } from "../problems.js";
import { entryName, sideName } from "./wording.js";

/** @type {Record<string, string>} */
const GRADE_MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {Match} match */
export function drawMoves(match) {
  const list = byId("moves");
  const viewed = match.frame.past?.index;
  const focused = [...list.children].findIndex((item) => item.contains(document.activeElement));
  const buttons = match.journal.entries.map((entry, index) => {
    const [name, grade] = [entryName(match, entry), match.grades?.[index]?.grade];
    const label = [`${index + 1}. ${sideName(match, entry.side)}`, name, grade];
    return button(
      {
        class: grade,
        title: grade,
        "aria-label": label.filter(Boolean).join(", "),
        "aria-current": index === viewed,
      },
      () => attempt(() => match.lookBack(index)),
      html("small", {}, String(index + 1)),
      html("span", {}, name),
      grade && html("b", {}, GRADE_MARKS[grade]),
    );
  });
  const column = (/** @type {number} */ index) =>
    match.journal.entries[index].side === match.game.sides[0] ? "first" : "second";
  list.replaceChildren(...buttons.map((move, index) => html("li", { class: column(index) }, move)));
  buttons[focused]?.focus({ preventScroll: true });
  const shown = buttons.at(viewed ?? -1);
  if (shown) list.scrollTop = shown.offsetTop - list.clientHeight / 2;
}
