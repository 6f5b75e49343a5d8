// The dialog that lists the saved games.

/** @import { Game } from "../types.js" */
/** @import { Match } from "./match.js" */
import { button, byId, counted, enable, find, html, setText } from "../dom.js";
import { attempt } from "../problems.js";
import { isWorthKeeping, savedGames } from "./saved.js";

const dialog = find("saved-dialog", HTMLDialogElement);
const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Match} match
 * @param {Game[]} games
 * @param {(id: string) => Promise<void>} open
 */
export function drawSavedGames(match, games, open) {
  const warning = "This browser is not saving the game. Use Share to keep it.";
  setText("unsaved", match.journal.isKept ? "" : warning);

  /** @param {import("./saved.js").Saved} saved */
  const row = ({ id, savedAt, record: { game, history } }) => {
    const title = games.find(({ name }) => name === game)?.title ?? game;
    const choose = () => {
      dialog.close();
      attempt(() => open(id));
    };
    return button(
      { "aria-current": id === match.session.id },
      choose,
      html("span", {}, `${title}, ${counted(history.length, "move")} `),
      html("small", {}, TIME.format(savedAt)),
    );
  };
  enable("saved", () => {
    byId("saved-list").replaceChildren(...savedGames().filter(isWorthKeeping).map(row));
    dialog.showModal();
  });
}
