// What outlives a reload. Where the browser refuses storage, values last as long as the page.

/** Part of every key, so that a page with other stored forms ignores these. */
const PREFIX = "minimaxd.1.";

/**
 * @template T
 * @param {string} name
 * @param {T} initial
 * @param {"localStorage" | "sessionStorage"} [area]
 */
export function stored(name, initial, area = "localStorage") {
  let unsaved = initial;
  return {
    /** @returns {T} */
    get() {
      try {
        return JSON.parse(window[area].getItem(PREFIX + name) ?? "null") ?? unsaved;
      } catch {
        return unsaved;
      }
    },
    /** @param {T} value */
    set(value) {
      try {
        window[area].setItem(PREFIX + name, JSON.stringify(value));
      } catch {
        unsaved = value;
      }
    },
  };
}
