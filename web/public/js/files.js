// Text to and from the user, through the clipboard or as a file.

import { byId, html, setText } from "./dom.js";

/**
 * @param {string} sourceId the element whose text to copy
 * @param {string} buttonId the button that says how it went
 */
export async function copy(sourceId, buttonId) {
  try {
    await navigator.clipboard.writeText(byId(sourceId).textContent ?? "");
    setText(buttonId, "Copied");
  } catch {
    // Over plain HTTP, browsers give the clipboard to localhost alone.
    getSelection()?.selectAllChildren(byId(sourceId));
    setText(buttonId, document.execCommand("copy") ? "Copied" : "Selected");
  }
}

/**
 * Unlike `file.text()`, it heeds the byte order mark of the UTF-16 that Windows writes.
 * @param {File} file
 * @returns {Promise<string>}
 */
export const readText = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
