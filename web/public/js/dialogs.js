// What all dialogs share, and the one that asks before a step that may be regretted.

import { find, setText } from "./dom.js";

for (const closer of document.querySelectorAll("dialog .close")) {
  closer.addEventListener("click", () => closer.closest("dialog")?.close());
}

/**
 * Opens a dialog, unless it is open.
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<boolean>} whether it was closed with a value
 */
export function answerTo(dialog) {
  if (!dialog.open) {
    dialog.returnValue = "";
    dialog.showModal();
  }
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue !== ""), { once: true });
  });
}

const question = find("confirm-dialog", HTMLDialogElement);
find("confirm-yes", HTMLButtonElement).addEventListener("click", () => question.close("yes"));

/**
 * @param {string} text
 * @param {string} yes what the button that agrees says
 */
export function confirm(text, yes) {
  setText("confirm-text", text);
  setText("confirm-yes", yes);
  return answerTo(question);
}
