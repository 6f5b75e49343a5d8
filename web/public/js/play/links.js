// Links to a position. One holds no session's id, and is in base64url, which chat programs leave whole.

import { setupOf } from "./position.js";

/** @param {object} setup */
export function linkTo(setup) {
  const bytes = new TextEncoder().encode(JSON.stringify(setup));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#position=${code}`, location.href).href;
}

/**
 * @param {string} code
 * @returns {Record<string, unknown>}
 */
export function readLink(code) {
  try {
    const binary = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
    const setup = JSON.parse(new TextDecoder().decode(bytes));
    return { game: setup.game, ...setupOf(setup) };
  } catch (cause) {
    throw new Error("this link is damaged or cut short; ask for it again", { cause });
  }
}
