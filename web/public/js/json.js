// Reads JSON that has been through a word processor or a chat program.

/**
 * @param {string} text
 * @param {(fault: string) => string} complaint
 */
export function readJson(text, complaint) {
  try {
    return JSON.parse(text);
  } catch (cause) {
    // Only now, since sound JSON may have these signs in its strings.
    const plain = text.replaceAll("−", "-").replace(/[“”]/g, '"').replaceAll("\u00a0", " ");
    if (plain !== text) return readJson(plain, complaint);
    throw new Error(complaint(/** @type {SyntaxError} */ (cause).message), { cause });
  }
}
