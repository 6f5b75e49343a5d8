// A tour of the playground in Firefox. `BROWSER_NAME=firefox npm test` runs the other suites there too.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { BOTH_SIDES, sharedSite } from "./harness.js";

describe("in Firefox", () => {
  const site = sharedSite("firefox");

  it("plays, reviews, reloads, draws every board and runs the lab", async (t) => {
    const ui = await site.openSession(t, { game: "chess", moves: "f3 e5", engine: BOTH_SIDES });
    await ui.drag("g2", "g4");
    await ui.sees("#status", "Black to move");
    await ui.place("d8").click();
    await ui.place("h4").focus();
    await ui.page.keyboard.press("Enter");
    await ui.sees("#status", "Black wins by checkmate.");
    await ui.page.reload();
    await ui.sees("#moves", "Qh4#");
    await ui.press("Review");
    await ui.sees("#tally", "Accuracy");
    await ui.page.keyboard.press("ArrowLeft");
    await ui.page.keyboard.press("ArrowLeft");
    await ui.sees("#commentary", "Blunder");
    assert.equal(await ui.count("#board .arrow.best"), 1);

    await ui.paste("(;SZ[9];B[ee];W[cc])");
    await ui.sees("#board.goban .stone.white");
    for (const title of ["Connect Four", "Kalah", "Backgammon", "Reversi"]) {
      await ui.press(title);
      await ui.sees(`#board[aria-label="${title} board"] .target[aria-disabled="false"]`);
    }

    await ui.page.getByRole("link", { name: "Tree lab" }).click();
    await ui.press("End");
    await ui.sees("#lab-story", "The best move is branch 1");
    await ui.page.getByRole("link", { name: "Payoffs" }).click();
    await ui.sees("#payoffs-choices", "Maximin");
  });
});
