// Links to a position, and to a table. They are in base64url, which chat programs leave whole.

import { setupOf } from "./position.js";

/**
 * What a guest needs. A seat's id gives neither its side nor the record.
 * @typedef {object} Invitation
 * @property {string} id
 * @property {string | null} side none for a spectator
 * @property {string} [title] of the game, for a guest who may not list the games
 * @property {{board?: unknown, to_move: string | null}} [start] none with hidden information
 * @property {import("../types.js").TimeControl} [clock]
 */

/**
 * @param {"position" | "table"} kind
 * @param {object} content
 */
export function linkTo(kind, content) {
  const bytes = new TextEncoder().encode(JSON.stringify(content));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#${kind}=${code}`, location.href).href;
}

/**
 * @template T
 * @param {string} code
 * @param {(content: any) => T} read
 */
function decode(code, read) {
  try {
    const binary = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
    return read(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (cause) {
    throw new Error("this link is damaged or cut short; ask for it again", { cause });
  }
}

/** @type {(code: string) => Record<string, unknown>} */
export const readLink = (code) =>
  decode(code, (setup) => ({ game: setup.game, ...setupOf(setup) }));

/** @type {(code: string) => Invitation} */
export const readInvitation = (code) =>
  decode(code, ({ id, side, title, start, clock }) => {
    // The id goes into a request's path.
    if (typeof id !== "string" || !/^\w+$/.test(id)) throw new TypeError("it has no id");
    return { id, side, title: title && String(title), start, clock };
  });
