// The dialog with a new table's links. They are not kept, since each gives its holder a seat.

/** @import { Invitation } from "./links.js" */
/** @import { Match } from "./match.js" */
import { button, byId, find, html } from "../dom.js";
import { copy } from "../files.js";
import { linkTo } from "./links.js";
import { sideName } from "./wording.js";

const dialog = find("invite-dialog", HTMLDialogElement);

/**
 * @param {Match} match
 * @param {Invitation[]} invitations
 */
export function showInvitations(match, invitations) {
  const rows = invitations.flatMap((invitation, at) => {
    const [link, copier] = [`invite-${at}`, `invite-copy-${at}`];
    const title = invitation.side ? `To play ${sideName(match, invitation.side)}` : "To watch";
    const address = linkTo("table", { ...invitation, title: match.game.title });
    return [
      html(
        "div",
        { class: "heading", role: "group", "aria-label": title },
        html("b", {}, title),
        button({ id: copier, "aria-live": "polite" }, () => copy(link, copier), "Copy link"),
      ),
      html("pre", { id: link, tabindex: 0 }, address),
    ];
  });
  byId("invitations").replaceChildren(...rows);
  dialog.showModal();
}

dialog.addEventListener("close", () => byId("invitations").replaceChildren());
