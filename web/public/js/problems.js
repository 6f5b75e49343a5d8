// The banner that says what went wrong.

import { byId, setText } from "./dom.js";

/**
 * Runs something that the user asked for, and shows why if it fails.
 * @param {() => Promise<unknown>} action
 * @param {{offersRetry?: boolean}} [options] for an action that has no button of its own
 */
export async function attempt(action, options = {}) {
  dismiss();
  try {
    await action();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    byId("problem").hidden = false;
    byId("problem-retry").hidden = !options.offersRetry;
    byId("problem-retry").onclick = () => attempt(action, options);
    setText("problem-detail", error instanceof Error ? error.message : String(error));
  }
}

function dismiss() {
  byId("problem").hidden = true;
  setText("problem-detail", "");
}

byId("problem-close").addEventListener("click", dismiss);
