import assert from "node:assert/strict";
import { it } from "node:test";
import { openPage, startServer } from "./harness.js";

export function pageTests(site) {
  it("starts at once, and keeps each game through a reload", async (t) => {
    const ui = await site.open(t);
    await ui.sees("#status", "Your move");
    await ui.change(() => ui.place(4).click());
    const moves = await ui.text("#moves");
    await ui.press("Kalah");
    await ui.sees("#board.kalah");
    await ui.page.reload();
    await ui.sees("#board.kalah");
    await ui.press("Tic-tac-toe");
    await ui.sees("#board.tic-tac-toe .last");
    assert.equal(await ui.label(4), "cell 4, X");
    assert.equal(await ui.text("#moves"), moves);

    await ui.change(() => ui.press("Resign"));
    assert.equal(await ui.text("#status"), "The engine wins by resignation.");
    await ui.change(() => ui.press("Undo"));
    await ui.change(() => ui.press("Undo"));
    assert.equal(await ui.label(4), "cell 4, empty");
  });

  it("takes a side and a level, and starts afresh when its session is gone", async (t) => {
    const ui = await site.open(t);
    await ui.sees("#status", "Your move");
    await ui.page.getByLabel("Level, 1 to 10").selectOption("10");
    await ui.sees("#engine-note", "level 10");
    const created = ui.page.waitForResponse(/\/sessions$/);
    await ui.page.getByLabel("You play").selectOption({ label: "O" });
    await ui.sees("#status", /^X played/);
    const { id } = await (await created).json();
    await fetch(`${site.server.url}/v1/sessions/${id}`, { method: "DELETE" });
    await ui.press("Hint");
    await ui.sees("#problem-detail", "session");
    await ui.page.reload();
    await ui.sees("#status", "Your move, as X.");
  });

  it("follows a session that is played elsewhere, and the engine's thinking", async (t) => {
    const ui = await site.openSession(t, {
      game: "gomoku",
      moves: [112, 97],
      engine: { depth: 1 },
    });
    const path = `sessions/${ui.session.id}`;
    await site.server.call(`${path}/moves`, { move: 0 });
    await ui.sees("#moves", "a15");
    await ui.sees("#board .last");

    const hangUp = new AbortController();
    const body = JSON.stringify({ depth: 60 });
    const thinking = fetch(`${site.server.url}/v1/${path}/engine-move`, {
      method: "POST",
      body,
      signal: hangUp.signal,
    });
    await ui.sees("#depth", /^([2-9]|\d\d)$/);
    assert.equal(await ui.count("#moves li"), 4);
    hangUp.abort();
    await assert.rejects(thinking);
  });

  it("asks for a key, and never shows it", async (t) => {
    const server = await startServer("--api-keys", "sesame");
    t.after(server.stop);
    const ui = await openPage(t, site.browser, server.url);
    const enter = async (key) => {
      await ui.page.getByLabel("API key", { exact: true }).fill(key);
      await ui.press("Use key");
    };
    await ui.press("Cancel");
    await ui.sees("#problem-detail", "needs a valid API key");
    await ui.press("Try again");
    await enter("barley");
    await ui.sees("#key-note", "refused");
    await enter("sesame");
    await ui.change(() => ui.place(4).click());
    assert.match(await ui.text("#curl"), /Bearer \$MINIMAXD_KEY/);
    assert.doesNotMatch(await ui.page.content(), /sesame/);
    await ui.page.reload();
    await ui.sees("#moves", "cell 4");
  });
}
