// Games in and out: the dialog that opens pasted text, and the one that gives files and links.

/** @import { Format } from "../boards/types.js" */
/** @import { Match } from "./match.js" */
import { request } from "../api.js";
import { byId, enable, find, setText } from "../dom.js";
import { copy, download } from "../files.js";
import { attempt, messageOf } from "../problems.js";
import { setupOf } from "./journal.js";
import { readPasted } from "./pasted.js";

const MAX_FILE_BYTES = 1 << 20;

/** @type {Format} */
const RECORD = { title: "Record", extension: "json", write: (record) => JSON.stringify(record) };

const openDialog = find("open-dialog", HTMLDialogElement);
const pasted = find("open-text", HTMLTextAreaElement);
const picker = find("open-file", HTMLInputElement);
const formatMenu = find("share-format", HTMLSelectElement);

/**
 * A link holds a position, and no session's id. It is in base64url, which chat programs leave whole.
 * @param {object} setup
 */
function linkTo(setup) {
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

/**
 * @param {Match} match
 * @param {(readings: Record<string, unknown>[]) => Promise<void>} start
 */
export function drawSharing(match, start) {
  enable("share", () => attempt(() => share(match)));
  enable("open", () => {
    setText("open-problem", "");
    openDialog.showModal();
    pasted.select();
  });
  byId("open-form").onsubmit = (event) => {
    event.preventDefault();
    reporting("open-problem", async () => {
      await start(readPasted(pasted.value, match.game.name));
      openDialog.close();
    });
  };
}

/** @param {Match} match */
async function share({ game, board, frame, journal, session }) {
  // A resigned game's position has nobody to move.
  const position =
    frame.position.status.reason === "resignation"
      ? await journal.positionAt(journal.entries.length)
      : frame.position;
  setText("share-link", linkTo({ game: game.name, ...setupOf(position) }));
  setText("share-copy-link", "Copy link");

  const { record } = journal.saved;
  const formats = [...(board.formats ?? []), RECORD].filter(({ suits }) => suits?.(record) ?? true);
  const show = () =>
    reporting("share-problem", async () => {
      const format = formats[formatMenu.selectedIndex];
      setText("share-text", "");
      setText("share-copy", "Copy");
      for (const id of ["share-copy", "share-download"]) enable(id, false);
      const path = `sessions/${session.id}/record/${format.extension}`;
      /** @type {string} */
      const text = format.write?.(record, position) ?? (await request(path, { isText: true }));
      if (format !== formats[formatMenu.selectedIndex]) return;
      setText("share-text", text);
      enable("share-copy", () => copy("share-text", "share-copy"));
      enable("share-download", () => download(`${game.name}.${format.extension}`, text));
    });
  formatMenu.replaceChildren(...formats.map(({ title }) => new Option(title)));
  formatMenu.onchange = show;
  find("share-dialog", HTMLDialogElement).showModal();
  await show();
}

/**
 * The page's banner would lie behind the dialog.
 * @param {string} id of the dialog's own place for errors
 * @param {() => Promise<void>} action
 */
async function reporting(id, action) {
  setText(id, "");
  await action().catch((error) => setText(id, messageOf(error)));
}

byId("share-copy-link").addEventListener("click", () => copy("share-link", "share-copy-link"));
picker.addEventListener("change", () =>
  reporting("open-problem", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    if (file.size > MAX_FILE_BYTES)
      throw new Error("that file is over 1 MiB; open one game at a time");
    pasted.value = await file.text();
  }),
);
