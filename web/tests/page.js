import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { it } from "node:test";
import { openPage, startServer } from "./harness.js";

export function pageTests(site) {
  it("starts at once, and keeps each game and a move on its way through a reload", async (t) => {
    const ui = await site.open(t);
    await ui.sees("#status", "Your move");
    // The reload cuts the move off before its answer comes.
    await ui.page.route(/moves$/, () => {}, { times: 1 });
    await ui.place(4).click();
    await ui.sees("#status", "The engine is thinking");
    await ui.page.reload();
    await ui.sees("#status", /^O played .* Your move/);
    const moves = await ui.text("#moves");
    await ui.choose("#games", "Kalah");
    await ui.sees("#board.kalah");
    await ui.page.reload();
    await ui.sees("#board.kalah");
    await ui.choose("#games", "Tic-tac-toe");
    await ui.sees("#board.tic-tac-toe .last");
    assert.equal(await ui.label(4), "cell 4, X");
    assert.equal(await ui.text("#moves"), moves);

    await ui.change(() => ui.resign());
    assert.equal(await ui.text("#status"), "The engine wins by resignation.");
    assert.equal(await ui.count(".bar select:visible"), 0);
    await ui.change(() => ui.press("Undo"));
    await ui.change(() => ui.press("Undo"));
    assert.equal(await ui.label(4), "cell 4, empty");
  });

  it("gives a curl command that works after a move, and leaves the game alone", async (t) => {
    const ui = await site.openSession(t, { game: "connect-four" });
    const { history, version, id } = await ui.change(() => ui.place(3).click());
    await ui.unfold("#request");
    await ui.sees("#change-sent", '/moves {"move":3,"version":1}');
    const command = `${await ui.text("#curl")} --fail --silent --noproxy '*'`;
    assert.deepEqual(JSON.parse(execFileSync("sh", ["-c", command])).history, history);
    assert.equal((await site.server.call(`sessions/${id}`)).version, version);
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
    await ui.unfold("#engine");
    await ui.sees("#depth", /^([2-9]|\d\d)$/);
    assert.equal(await ui.count("#moves li"), 4);
    hangUp.abort();
    await assert.rejects(thinking);
  });

  it("leaves the lab working when the key dialog is cancelled", async (t) => {
    const server = await startServer("--api-keys", "sesame");
    t.after(server.stop);
    const ui = await openPage(t, site.browser, `${server.url}/#lab`);
    await ui.press("Cancel");
    await ui.press("Dismiss");
    await ui.press("Run");
    await ui.page.getByLabel("API key", { exact: true }).fill("sesame");
    await ui.press("Use key");
    await ui.press("End");
    await ui.sees("#lab-story", "worth 3");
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
