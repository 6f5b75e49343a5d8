// The banner that says what went wrong, or what the user should know.

import { byId, keepingFocus, setText } from "./dom.js";

const banner = byId("problem");
/** @type {EventTarget | null} */
let cameFrom = null;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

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
    complain(error, options.offersRetry ? () => attempt(action, options) : undefined);
  }
}

/**
 * @param {unknown} error
 * @param {() => void} [retry]
 */
export function complain(error, retry) {
  show(messageOf(error), "", retry);
}

/** @param {string} news */
export function notify(news) {
  show(news, "news");
}

/** @type {(text: string, style: string, retry?: () => void) => void} */
function show(text, style, retry) {
  banner.hidden = false;
  banner.className = style;
  byId("problem-retry").hidden = !retry;
  byId("problem-retry").onclick = () => {
    dismiss();
    retry?.();
  };
  setText("problem-detail", text);
}

function dismiss() {
  const refocus = () => {
    const last =
      cameFrom instanceof HTMLElement || cameFrom instanceof SVGElement ? cameFrom : null;
    (last?.isConnected ? last : byId("main")).focus({ preventScroll: true });
  };
  keepingFocus(() => (banner.hidden = true), refocus);
  setText("problem-detail", "");
}

byId("problem-close").addEventListener("click", dismiss);
banner.addEventListener("focusin", ({ relatedTarget }) => {
  if (!(relatedTarget instanceof Node && banner.contains(relatedTarget))) cameFrom = relatedTarget;
});
