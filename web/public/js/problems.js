// The banner that says what went wrong.

import { byId, setText } from "./dom.js";

/**
 * Runs something that the user asked for, and shows why if it fails.
 * @param {() => Promise<unknown>} action
 */
export async function attempt(action) {
  dismiss();
  try {
    await action();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    byId("problem").hidden = false;
    byId("problem-retry").onclick = () => attempt(action);
    setText("problem-detail", error instanceof Error ? error.message : String(error));
  }
}

function dismiss() {
  byId("problem").hidden = true;
  setText("problem-detail", "");
}

byId("problem-close").addEventListener("click", dismiss);
