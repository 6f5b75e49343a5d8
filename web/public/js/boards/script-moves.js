// A script's moves: their names, their cells and their buttons.

/** @import { Entry, Move } from "../types.js" */
/** @import { Choice, Scene } from "./types.js" */

/** @typedef {{cells?: [number, number][], name?: string}} Detail */

/** @param {Entry | undefined} entry */
export const isLucks = (entry) => entry?.side === "chance";

/**
 * @param {Move} move
 * @param {Detail} [detail]
 * @returns {string}
 */
export function moveName(move, detail) {
  if (detail?.name) return detail.name;
  if (typeof move !== "object" || move === null) return String(move);
  const part = (/** @type {unknown} */ it) => (typeof it === "object" ? JSON.stringify(it) : it);
  if (Array.isArray(move)) return move.map(part).join("–") || "[]";
  return (
    Object.entries(move)
      .map(([name, it]) => `${name} ${part(it)}`)
      .join(", ") || "{}"
  );
}

/** @param {Detail | undefined} detail */
export const keysOf = (detail) => (detail?.cells ?? []).map(String);

/**
 * @param {Scene<unknown, Detail>} scene
 * @param {Choice<Detail>[]} choices
 */
export const offersOf = (scene, choices) =>
  choices.map(({ move, detail }) => ({
    label: moveName(move, detail),
    act: () => scene.play(move),
  }));
