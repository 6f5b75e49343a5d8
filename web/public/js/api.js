// Every call to the server.

import { curlCommand } from "./curl.js";
import { apiKey, askForKey } from "./key.js";
import { showRequest } from "./request-panel.js";

/**
 * @typedef {object} Options
 * @property {object} [body] makes it a POST
 * @property {"PATCH"} [method]
 * @property {boolean} [isText] for a reply that is a file, and not JSON
 * @property {boolean} [quiet] keeps the page's own housekeeping out of the request panel
 * @property {boolean} [isOptional] a refusal for want of a key is thrown, and no key is asked for
 * @property {(reply: any) => object} [record] for a change, which cannot be made twice: the record
 *   of the game after it, which the panel offers in its place
 * @property {AbortSignal} [signal]
 */

/** An error reply, or the lack of any. Its message is the server's `detail`. */
export class Problem extends Error {
  /**
   * @param {number} status 0 if nothing answered
   * @param {{code?: string, detail?: string} | null} reply
   */
  constructor(status, reply) {
    super(reply?.detail ?? `the server answered ${status}, and not in JSON; try again`);
    this.status = status;
    this.code = reply?.code;
  }
}

/**
 * Whether the same request may succeed later.
 * @param {unknown} error
 * @returns {error is Problem}
 */
export const isTransient = (error) =>
  error instanceof Problem &&
  (error.status < 400 || error.status >= 500 || [408, 429].includes(error.status));

/** @param {string} path */
export const address = (path) => new URL(`v1/${path}`, document.baseURI).href;

/**
 * @template T
 * @param {string} path below /v1/
 * @param {Options} [options]
 * @returns {Promise<T>}
 */
export async function request(path, options = {}) {
  const { quiet, signal, record } = options;
  const [url, key, started] = [address(path), apiKey.get(), performance.now()];
  const body = options.body && JSON.stringify(options.body);
  const method = options.method ?? (body ? "POST" : "GET");
  const headers = key ? { Authorization: `Bearer ${key}` } : undefined;
  const response = await fetch(url, { method, headers, body, signal }).catch(() => null);
  const reading = options.isText && response?.ok ? response.text() : response?.json();
  const reply = await reading?.catch(() => null);
  signal?.throwIfAborted();
  if (!response) {
    throw new Problem(0, { detail: "the server cannot be reached; check that it is running" });
  }

  if (response.status === 401 && !options.isOptional && (await askForKey())) {
    return request(path, options);
  }
  const isAnswered = response.ok && reply !== null;
  if (!quiet) {
    const isChange = record && isAnswered;
    const command = isChange
      ? { url: address("sessions"), body: JSON.stringify(record(reply)) }
      : { url, body, method: options.method };
    showRequest({
      command: curlCommand({ ...command, hasKey: key !== "" }),
      note: `${method} · ${response.status} · ${Math.round(performance.now() - started)} ms`,
      change: isChange ? `${method} /v1/${path} ${body}` : "",
      reply,
    });
  }
  if (!isAnswered) throw new Problem(response.status, reply);
  return reply;
}
