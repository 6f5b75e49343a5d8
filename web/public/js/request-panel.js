// Shows the request behind the last action, and its reply.

import { byId, find, setText } from "./dom.js";

const MAX_REPLY_CHARS = 50_000;
const replyBox = find("reply-box", HTMLDetailsElement);

/** @type {unknown} */
let lastReply = null;

/**
 * @param {string} command
 * @param {string} note
 * @param {unknown} reply
 */
export function showRequest(command, note, reply) {
  setText("curl", command);
  setText("request-note", note);
  setText("copy", "Copy");
  lastReply = reply;
  drawReply();
}

function drawReply() {
  const text = replyBox.open ? JSON.stringify(lastReply, null, 2) : "";
  setText("reply", text.length > MAX_REPLY_CHARS ? `${text.slice(0, MAX_REPLY_CHARS)}\n…` : text);
}

async function copy() {
  try {
    await navigator.clipboard.writeText(byId("curl").textContent ?? "");
    setText("copy", "Copied");
  } catch {
    // Over plain HTTP, browsers give the clipboard to localhost alone.
    getSelection()?.selectAllChildren(byId("curl"));
    setText("copy", document.execCommand("copy") ? "Copied" : "Selected");
  }
}

replyBox.addEventListener("toggle", drawReply);
byId("copy").addEventListener("click", copy);
