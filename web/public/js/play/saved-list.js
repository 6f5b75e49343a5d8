// The dialog that lists the saved games.

/** @import { Game } from "../types.js" */
/** @import { Match } from "./match.js" */
/** @import { Saved } from "./saved.js" */
import { boardFor } from "../boards/index.js";
import { confirm } from "../dialogs.js";
import { button, byId, counted, enable, find, html, setText } from "../dom.js";
import { attempt } from "../problems.js";
import { isWorthKeeping, savedGames } from "./saved.js";
import { seatsOf } from "./seating.js";
import { occupantOf, recordedResult, resultText, sideName } from "./wording.js";

const dialog = find("saved-dialog", HTMLDialogElement);
const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * Who played, and how it stands.
 * @param {Saved} saved
 * @param {Game} game
 */
function summaryOf(saved, game) {
  const match = { board: boardFor(game), seats: seatsOf(saved, game), journal: { saved } };
  const players = match.seats.map(({ side }) =>
    [sideName(match, side), occupantOf(match, side)].filter(Boolean).join(": "),
  );
  const { status } = saved.record;
  const standing = status ? resultText(match, status) : recordedResult(match, saved);
  return [players.join(" · "), standing ?? (saved.trial ? "Tried from a review." : "Not over.")];
}

/**
 * @param {Match} match
 * @param {Game[]} games
 * @param {{open: (id: string) => Promise<void>, discard: (id: string) => void}} actions
 */
export function drawSavedGames(match, games, { open, discard }) {
  const warning = "This browser is not saving the game. Use Share to keep it.";
  setText("unsaved", match.journal.isKept ? "" : warning);

  /** @param {Saved} saved */
  const row = (saved) => {
    const { id, savedAt, record } = saved;
    const game = games.find(({ name }) => name === record.game);
    const title = `${game?.title ?? record.game}, ${counted(record.history.length, "move")}`;
    const [players, standing = ""] = game ? summaryOf(saved, game) : [];
    const isCurrent = id === match.session.id;
    const choose = () => {
      dialog.close();
      attempt(() => open(id));
    };
    const remove = async () => {
      if (!(await confirm(`Delete “${title}” from this browser?`, "Delete it"))) return;
      discard(id);
      item.remove();
      dialog.querySelector("button")?.focus();
    };
    const item = html(
      "li",
      {},
      button(
        { class: "game", "aria-current": isCurrent },
        choose,
        html("b", {}, `${title} `),
        players && html("small", {}, `${players} `),
        html("small", {}, `${standing} ${TIME.format(savedAt)}`),
      ),
      // The game on the board would be saved again at once.
      !isCurrent && button({ "aria-label": `Delete ${title}` }, remove, "Delete"),
    );
    return item;
  };
  enable("saved", () => {
    byId("saved-list").replaceChildren(...savedGames().filter(isWorthKeeping).map(row));
    dialog.showModal();
  });
}
