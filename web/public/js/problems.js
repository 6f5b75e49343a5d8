// The banner that says what went wrong, or what the user should know.

import { isTransient } from "./api.js";
import { byId, keepingFocus, pause, setText } from "./dom.js";

const REPEAT_MS = 2000;

const banner = byId("problem");
/** @type {EventTarget | null} */
let cameFrom = null;
/** Counts the banner's changes, so that an action can tell whether its message is still up. */
let changes = 0;

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/**
 * Runs something that the user asked for, and shows why if it fails.
 * @param {() => Promise<unknown>} action
 * @param {object} [options]
 * @param {boolean} [options.offersRetry] for an action that has no button of its own
 * @param {boolean} [options.outlastsOutage] for one that changes nothing on the server: it is
 *   repeated until the server is back, or until its message is dismissed
 */
export async function attempt(action, options = {}) {
  dismiss();
  /** @type {number | undefined} */
  let shown;
  do {
    try {
      await action();
      if (shown === changes) dismiss();
      return;
    } catch (error) {
      if (isAbort(error)) return;
      if (shown !== undefined && shown !== changes) return;
      complain(error, options.offersRetry ? () => attempt(action, options) : undefined);
      if (!(options.outlastsOutage && isTransient(error))) return;
    }
    shown = changes;
    await pause(REPEAT_MS);
  } while (shown === changes);
}

/**
 * Runs a dialog's action. The banner would lie behind it.
 * @param {string} id of the dialog's own place for errors
 * @param {() => Promise<void>} action
 */
export async function reporting(id, action) {
  setText(id, "");
  await action().catch((error) => isAbort(error) || setText(id, messageOf(error)));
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
  changes += 1;
  banner.hidden = false;
  banner.className = style;
  byId("problem-retry").hidden = !retry;
  byId("problem-retry").onclick = () => {
    dismiss();
    retry?.();
  };
  setText("problem-detail", text);
}

export function dismiss() {
  changes += 1;
  const refocus = () => {
    const last =
      cameFrom instanceof HTMLElement || cameFrom instanceof SVGElement ? cameFrom : null;
    (last?.isConnected ? last : byId("main")).focus({ preventScroll: true });
  };
  keepingFocus(() => (banner.hidden = true), refocus);
  setText("problem-detail", "");
}

// The board gives up this much room, so that the banner covers nothing and pushes nothing off.
new ResizeObserver(() => {
  document.body.style.setProperty("--banner", `${banner.hidden ? 0 : banner.offsetHeight + 8}px`);
}).observe(banner);
byId("problem-close").addEventListener("click", dismiss);
banner.addEventListener("focusin", ({ relatedTarget }) => {
  if (!(relatedTarget instanceof Node && banner.contains(relatedTarget))) cameFrom = relatedTarget;
});
