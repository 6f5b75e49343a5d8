// Shows the request behind the last action, and its reply.

import { byId, find, setText } from "./dom.js";
import { copy } from "./files.js";

const MAX_REPLY_CHARS = 50_000;
const replyBox = find("reply-box", HTMLDetailsElement);

/** @type {unknown} */
let lastReply = null;

/**
 * @param {object} request
 * @param {string} request.command
 * @param {string} request.note
 * @param {string} request.change what was really sent, if `command` only copies its result
 * @param {unknown} request.reply
 */
export function showRequest({ command, note, change, reply }) {
  byId("request").hidden = false;
  byId("change").hidden = !change;
  setText("change-sent", change);
  setText("curl", command);
  setText("request-note", note);
  setText("copy", "Copy");
  lastReply = reply;
  drawReply();
}

export function hideRequest() {
  byId("request").hidden = true;
}

function drawReply() {
  const text = replyBox.open ? JSON.stringify(lastReply, null, 2) : "";
  setText("reply", text.length > MAX_REPLY_CHARS ? `${text.slice(0, MAX_REPLY_CHARS)}\n…` : text);
}

replyBox.addEventListener("toggle", drawReply);
byId("copy").addEventListener("click", () => copy("curl", "copy"));
