// The menu that says who has a seat.

/** @import { Attributes } from "../dom.js" */
/** @import { Player } from "./seating.js" */
import { html, range } from "../dom.js";
import { playerName } from "./wording.js";

const LEVELS = range(10).map((index) => index + 1);

/** @param {Player} player */
const optionFor = (player) => new Option(playerName(player), String(player));

/**
 * @param {Attributes} attributes
 * @param {Player[]} people those on offer beside the engine
 */
export const seatMenu = (attributes, people) =>
  html(
    "select",
    attributes,
    ...people.map(optionFor),
    html("optgroup", { label: "The engine, by level" }, ...LEVELS.map(optionFor)),
  );

/** @type {(menu: HTMLSelectElement) => Player} */
export const playerIn = ({ value }) =>
  value === "you" || value === "friend" ? value : Number(value);
