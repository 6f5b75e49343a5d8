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
    /**
     * @param {T} value
     * @returns whether it will outlive the page
     */
    set(value) {
      try {
        window[area].setItem(PREFIX + name, JSON.stringify(value));
        return true;
      } catch {
        unsaved = value;
        return false;
      }
    },
    remove() {
      try {
        window[area].removeItem(PREFIX + name);
      } catch {
        unsaved = initial;
      }
    },
  };
}

/**
 * A value that each tab has to itself. A new tab starts from the one last set in any.
 * @template T
 * @param {string} name
 * @param {T} initial
 */
export function storedByTab(name, initial) {
  const own = stored(name, /** @type {T | null} */ (null), "sessionStorage");
  const shared = stored(name, initial);
  return {
    get: () => own.get() ?? shared.get(),
    set: (/** @type {T} */ value) => [own, shared].forEach((place) => place.set(value)),
  };
}

/**
 * @param {string} start
 * @returns the names in `localStorage` that begin with it
 */
export function storedNames(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
