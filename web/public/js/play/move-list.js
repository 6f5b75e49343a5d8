// The moves so far, and the ways to step through them.

/** @import { Match } from "./match.js" */
import { button, byId, classes, enable, html } from "../dom.js";
import { attempt } from "../problems.js";
import { CHANCE } from "./seating.js";
import { entryName, isRoll, moveNumber, sideName } from "./wording.js";

/** @type {Record<string, string>} */
export const GRADE_MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @type {Record<string, string | undefined>} */
const KEYS = { ArrowLeft: "previous", ArrowRight: "next" };

/**
 * The indices of the moves worth showing. A formality is, once a review finds fault with it.
 * @param {Match} match
 */
const listed = ({ journal, board, review }) =>
  [...journal.entries.keys()].filter(
    (at) =>
      !board.isSilent?.(journal.entries[at]) || (review?.byEntry[at]?.grade ?? "") in GRADE_MARKS,
  );

/**
 * On a phone, the board is out of sight of the list and the graph.
 * @param {Match} match
 * @param {number} index
 */
export function lookAt(match, index) {
  attempt(() => match.lookBack(index));
  byId("status").scrollIntoView({ block: "nearest" });
}

/** @param {Match} match */
export function drawMoves(match) {
  const list = byId("moves");
  const viewed = match.frame.past;
  const hadFocus = list.contains(document.activeElement);
  let column = "first";
  const { sides } = match;
  // Moves that are yet to be shown would give the game away.
  const shownUpTo = match.isReplaying ? (viewed ?? Infinity) : Infinity;
  const indices = listed(match).filter((index) => index <= shownUpTo);
  const items = indices.map((index) => {
    const entry = match.journal.entries[index];
    const luck = isRoll(match, entry) ? "rolled " : "luck: ";
    const name = (entry.side === CHANCE ? luck : "") + entryName(match, entry);
    // Two columns cannot tell more sides apart.
    const isOfMany = sides.length > 2 && entry.side !== CHANCE;
    const color = isOfMany && match.board.colorOf?.(match.session.position, entry.side, sides);
    const grade = match.review?.byEntry[index]?.grade;
    const number = moveNumber(match, index);
    const label = [`${number} ${name}`, sideName(match, entry.side), grade];
    if (entry.side !== CHANCE) column = sides.indexOf(entry.side) % 2 ? "second" : "first";
    const move = button(
      {
        class: grade,
        title: grade,
        "aria-label": label.filter(Boolean).join(", "),
        "aria-current": index === viewed,
      },
      () => lookAt(match, index),
      html("small", {}, `${number} `),
      color ? html("i", { class: classes("swatch", color) }) : undefined,
      html("span", {}, name),
      grade && html("b", {}, GRADE_MARKS[grade]),
    );
    return {
      index,
      move,
      item: html("li", { class: sides.length > 2 ? undefined : column }, move),
    };
  });
  list.replaceChildren(...items.map(({ item }) => item));
  const shown = (items.find(({ index }) => index >= (viewed ?? Infinity)) ?? items.at(-1))?.move;
  if (hadFocus) shown?.focus({ preventScroll: true });
  if (shown) list.scrollTop = shown.offsetTop - list.clientHeight / 2;
}

/** @param {Match} match */
export function drawSteps(match) {
  // After a review, the last move is a stop of its own, with its verdict.
  const present = match.journal.entries.length - (match.review ? 0 : 1);
  // Read at each press, since keys repeat faster than positions arrive.
  const here = () => match.sought ?? match.frame.past ?? present;
  /** @type {(id: string, isPossible: boolean, goal: () => number) => void} */
  const step = (id, isPossible, goal) => {
    const go = async () => (goal() >= present ? match.showPresent() : match.lookBack(goal()));
    enable(id, isPossible && match.journal.canReplay && !match.busyWith && (() => attempt(go)));
  };
  const isPast = match.frame.past !== undefined || match.sought !== undefined;
  step("first", here() > -1, () => -1);
  step("previous", here() > -1, () => listed(match).findLast((at) => at < here()) ?? -1);
  step("next", isPast, () => listed(match).find((at) => at > here()) ?? present);
  step("return", isPast, () => present);
  byId("return").classList.toggle("primary", isPast && !match.isOver);

  const faults = (match.review?.byEntry ?? []).flatMap((graded, index) =>
    graded && graded.grade in GRADE_MARKS ? [index] : [],
  );
  step("next-fault", true, () => faults.find((index) => index > here()) ?? faults[0]);
  byId("next-fault").hidden = faults.length === 0;
}

addEventListener("keydown", (event) => {
  const id = KEYS[event.key];
  const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!id || isModified || event.defaultPrevented || byId("play").hidden) return;
  if (event.target instanceof Element && event.target.closest("dialog, select, pre")) return;
  event.preventDefault();
  byId(id).click();
});
