// Games in and out: the dialog that opens pasted text, and the one that gives files and links.

/** @import { Format, Heading } from "../boards/types.js" */
/** @import { Match } from "./match.js" */
import { request } from "../api.js";
import { byId, enable, find, setText } from "../dom.js";
import { copy, download, readText } from "../files.js";
import { attempt, reporting } from "../problems.js";
import { withHeading } from "./headings.js";
import { linkTo } from "./links.js";
import { readPasted } from "./pasted.js";
import { setupOf } from "./position.js";
import { asOpened } from "./saved.js";
import { isEngine } from "./seating.js";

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
  enable("share", match.canStudy && (() => attempt(() => share(match))));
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

/**
 * @param {Match} match
 * @returns {Heading}
 */
function headingOf({ journal: { saved }, seats, session }) {
  const { origin, startedAt = saved.savedAt } = saved;
  const opened = asOpened(saved);
  // The server names an engine that has played on.
  const people = seats.filter(({ player }) => opened || !isEngine(player));
  const started = new Date(startedAt - 60_000 * new Date(startedAt).getTimezoneOffset());
  const { reason = "passes" } = session.position.status;
  return {
    names: Object.fromEntries(people.map(({ side }) => [side, origin?.names?.[side]])),
    date: opened ? opened.date : started.toISOString().slice(0, 10),
    result: reason === "passes" ? opened?.result : undefined,
  };
}

/** @param {Match} match */
async function share(match) {
  const { game, board, frame, journal, session } = match;
  // A game that was given up has nobody to move.
  const position = ["resignation", "timeout"].includes(frame.position.status.reason ?? "")
    ? await journal.positionAt(journal.entries.length)
    : frame.position;
  setText("share-link", linkTo("position", { game: game.name, ...setupOf(position) }));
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
      const heading = headingOf(match);
      const fetched = () => request(path, { isText: true, quiet: !!match.table });
      const text =
        format.write?.(record, position, heading) ??
        withHeading(await fetched(), format.extension, heading);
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
