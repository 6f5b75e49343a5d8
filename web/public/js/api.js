// Every call to the server.

import { curlCommand } from "./curl.js";
import { apiKey, askForKey } from "./key.js";
import { showRequest } from "./request-panel.js";

/**
 * @typedef {object} Options
 * @property {object} [body] makes it a POST
 * @property {boolean} [quiet] keeps the page's own housekeeping out of the request panel
 * @property {AbortSignal} [signal]
 */

/** An error reply. Its message is the server's `detail`. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, detail?: string} | null} reply
   */
  constructor(status, reply) {
    super(reply?.detail ?? `the server answered ${status}, and not in JSON; try again`);
    this.code = reply?.code;
  }
}

/** @param {string} path */
const address = (path) => new URL(`v1/${path}`, document.baseURI).href;

/**
 * @template T
 * @param {string} path below /v1/
 * @param {Options} [options]
 * @returns {Promise<T>}
 */
export async function request(path, options = {}) {
  const { quiet, signal } = options;
  const [url, key, started] = [address(path), apiKey.get(), performance.now()];
  const body = options.body && JSON.stringify(options.body);
  const method = body ? "POST" : "GET";
  const headers = key ? { Authorization: `Bearer ${key}` } : undefined;
  const response = await fetch(url, { method, headers, body, signal }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  signal?.throwIfAborted();
  if (!response) throw new Error("the server cannot be reached; check that it is running");

  if (response.status === 401 && (await askForKey())) return request(path, options);
  if (!quiet) {
    const note = `${method} · ${response.status} · ${Math.round(performance.now() - started)} ms`;
    showRequest(curlCommand({ url, body, hasKey: key !== "" }), note, reply);
  }
  if (!response.ok || reply === null) throw new Problem(response.status, reply);
  return reply;
}

/**
 * Follows a session's events while the tab is visible: a browser has only six connections to a
 * server, which hidden tabs would use up.
 * @param {string} id
 * @param {object} listeners
 * @param {(session: import("./types.js").Session) => void} listeners.session
 * @param {(thought: import("./types.js").Thought) => void} listeners.progress
 * @param {AbortSignal} signal ends it
 */
export function follow(id, listeners, signal) {
  /** @type {EventSource | undefined} */
  let source;
  const connect = () => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(address(`sessions/${id}/events`));
    for (const [name, listener] of Object.entries(listeners)) {
      source.addEventListener(name, (event) => listener(JSON.parse(event.data)));
    }
  };
  document.addEventListener("visibilitychange", connect, { signal });
  signal.addEventListener("abort", () => source?.close());
  connect();
}
