// Games in and out: the dialog that opens pasted text, and the one that gives files and links.

/** @import { Format } from "../boards/types.js" */
/** @import { Match } from "./match.js" */
import { request } from "../api.js";
import { byId, enable, find, setText } from "../dom.js";
import { copy, download, readText } from "../files.js";
import { attempt, messageOf } from "../problems.js";
import { linkTo } from "./links.js";
import { readPasted } from "./pasted.js";
import { setupOf } from "./position.js";

const MAX_FILE_BYTES = 1 << 20;

/** @type {Format} */
const RECORD = { title: "Record", extension: "json", write: (record) => JSON.stringify(record) };

const openDialog = find("open-dialog", HTMLDialogElement);
const pasted = find("open-text", HTMLTextAreaElement);
const picker = find("open-file", HTMLInputElement);
const formatMenu = find("share-format", HTMLSelectElement);

/**
 * @param {Match} match
 * @param {(readings: Record<string, unknown>[]) => Promise<void>} start
 */
export function drawSharing(match, start) {
  enable("share", () => attempt(() => share(match)));
  enable("open", () => {
    setText("open-problem", "");
    picker.value = "";
    openDialog.showModal();
    pasted.select();
  });
  byId("open-form").onsubmit = (event) => {
    event.preventDefault();
    reporting("open-problem", async () => {
      const { name: game, sides } = match.game;
      await start(readPasted(pasted.value, { game, sides, rules: match.session.position.rules }));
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
    pasted.value = await readText(file);
  }),
);
