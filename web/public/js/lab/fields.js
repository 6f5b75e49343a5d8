// Fields that keep what was typed in them.

import { byId } from "../dom.js";
import { storedByTab } from "../storage.js";

/** @param {string} id of an input, a menu or a text area */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string[]} ids */
export function remember(...ids) {
  for (const id of ids) {
    const kept = storedByTab(`field.${id}`, field(id).value);
    field(id).value = kept.get();
    field(id).addEventListener("input", () => kept.set(field(id).value));
  }
}
