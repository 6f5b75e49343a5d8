// The API key, and the dialog that asks for it.

import { answerTo } from "./dialogs.js";
import { byId, find, setText } from "./dom.js";
import { stored } from "./storage.js";

export const apiKey = stored("key", "", "sessionStorage");

const dialog = find("key-dialog", HTMLDialogElement);
const input = find("key", HTMLInputElement);

byId("key-form").addEventListener("submit", (event) => {
  event.preventDefault();
  apiKey.set(input.value.trim());
  dialog.close("entered");
});

/**
 * Requests that are refused together share one dialog.
 * @returns {Promise<boolean>} whether a key was entered
 */
export function askForKey() {
  if (!dialog.open) {
    const refusal = apiKey.get() && "The server refused that key. ";
    setText("key-note", `${refusal}A key is kept until this tab closes.`);
    input.value = "";
  }
  return answerTo(dialog);
}
