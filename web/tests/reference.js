// The API reference, at /docs.

import assert from "node:assert/strict";
import { it } from "node:test";
import { PHONE } from "./harness.js";

/** Opens an operation, and gives a function that chooses a game, if any, and sends the request. */
async function tryOut(ui, id) {
  const operation = ui.page.locator(`#operations-${id}`);
  await operation.locator(".opblock-summary-control").click();
  await operation.getByRole("button", { name: "Try it out" }).click();
  return async (game) => {
    if (game) await operation.locator('[data-param-name="game"] select').selectOption(game);
    const replied = ui.page.waitForResponse(/\/v1\/games\//);
    await operation.getByRole("button", { name: "Execute" }).click();
    const reply = await replied;
    assert.equal(reply.status(), 200, await reply.text());
    const sent = reply.request().postDataJSON();
    assert.deepEqual(JSON.parse(await operation.locator("textarea").inputValue()), sent);
    return { path: reply.url().split("/games/")[1], sent };
  };
}

export function referenceTests(site) {
  it("fills in the body and the format of the game that is chosen", async (t) => {
    const ui = await site.open(t, "docs");
    const review = await tryOut(ui, "games-review_as_text");
    assert.deepEqual(await review(), {
      path: "chess/review/pgn",
      sent: { moves: ["f3", "e5", "g4"] },
    });
    const { example } = await site.server.call("games/go");
    assert.deepEqual(await review("go"), { path: "go/review/sgf", sent: example });
    await ui.page.locator("textarea").fill('{"moves": ["A1"]}');
    assert.equal((await review("mancala")).path, "mancala/review/json");

    const draw = await tryOut(ui, "teaching-draw_trace");
    assert.equal((await draw()).sent.depth, 2);
    for (const game of ["backgammon", "gomoku", "tic-tac-toe"]) await draw(game);
  });

  it("fits a phone", async (t) => {
    const ui = await site.open(t, "docs", { ...PHONE, isMobile: true });
    const review = await tryOut(ui, "games-review_as_text");
    await review();
    const width = await ui.page.locator("html").evaluate((html) => html.scrollWidth);
    assert.equal(width, PHONE.viewport.width);
  });
}
