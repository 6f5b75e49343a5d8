// Whatever happens to the server, the store or the tabs, a game is not lost.

import assert from "node:assert/strict";
import { it } from "node:test";
import { BOTH_SIDES, startServer, startServerAt } from "./harness.js";
import { startServerWithRedis } from "./redis.js";

const TWO_PLAYERS = { game: "tic-tac-toe", moves: [4], engine: BOTH_SIDES };

export function keepingTests(site) {
  it("says when the server is down, and resumes from the record", async (t) => {
    const first = await startServer();
    t.after(first.stop);
    const ui = await site.openSession(t, { game: "backgammon", dice: [3, 1] }, {}, first);
    await ui.drag("point 24", "point 20");
    const before = await ui.change(() => ui.press("Done"));
    const [from, to] = before.legal_move_details[0].orders[0].match(/\w+/g);
    for (const place of [from, to])
      await ui.place(Number(place) ? `point ${place}` : place).click();
    await first.stop();
    await ui.sees("#status", "The server is not answering");
    assert.equal(await ui.count('#board .target[aria-disabled="false"]'), 0);

    const second = await startServerAt(new URL(first.url).host);
    t.after(second.stop);
    await ui.sees("#problem-detail", "resumed from its record");
    await ui.sees("#status", `Your move, with ${before.position.dice.join(" and ")}`);
    assert.equal(await ui.count("#board .die.spent"), 1);
    await ui.press("Undo");
    const after = await ui.change(() => ui.press("Undo"));
    assert.deepEqual([after.history, after.position.dice], [[], [3, 1]]);
  });

  it("outlives a Redis that comes back empty, or from an old snapshot", async (t) => {
    const { server, redis } = await startServerWithRedis(t);
    const ui = await site.openSession(t, TWO_PLAYERS, {}, server);
    const cells = [0, 1, 7];
    for (const [signal, news] of [
      ["SIGKILL", "resumed from its record"],
      ["SIGTERM", "The server is back"],
      ["SIGKILL", "resumed from its record"],
    ]) {
      await redis.stop(signal);
      // Events stay open while Redis is down, so it takes a request to find out.
      await ui.place(cells[0]).click();
      await ui.sees("#status", "cannot reach its store");
      await redis.start();
      await ui.sees("#problem-detail", news);
      await ui.sees("#status", `did not confirm cell ${cells[0]}.`);
      const { history } = await ui.change(() => ui.place(cells.shift()).click());
      assert.equal(history.length, 4 - cells.length);
    }
  });

  it("says when Redis fails while the engine thinks, and waits for it after a reload", async (t) => {
    const { server, redis } = await startServerWithRedis(t);
    const game = { game: "chess", moves: "a3 h6", engine: { time_ms: 2000 } };
    const ui = await site.openSession(t, game, {}, server);
    await ui.drag("h2", "h3");
    await ui.unfold("#engine");
    await ui.sees("#depth", /\d/);
    await redis.stop("SIGTERM");
    await ui.sees("#status", "cannot reach its store");
    await redis.start();
    await ui.sees("#status", "The server did not confirm h3. Your move.");

    await redis.stop("SIGKILL");
    await ui.page.reload();
    await ui.sees("#status", "cannot reach its store");
    await redis.start();
    await ui.sees("#status", "Black played h6. Your move.");
  });

  it("resumes a session that expired while the page was closed", async (t) => {
    const ui = await site.openSession(t, TWO_PLAYERS);
    await ui.change(() => ui.resign());
    await ui.page.close();
    await fetch(`${site.server.url}/v1/sessions/${ui.session.id}`, { method: "DELETE" });
    const later = await ui.openTab();
    await later.sees("#status", "X wins by resignation.");
    await later.sees("#problem-detail", "resumed from its record");
  });

  it("asks before a new game, and keeps the old one", async (t) => {
    const ui = await site.openSession(t, TWO_PLAYERS);
    await ui.press("New game");
    await ui.sees("#new-note", "This game is not over");
    await ui.press("Cancel");
    assert.equal(await ui.label(4), "cell 4, X");
    await ui.newGame();
    await ui.sees("#status", /^X to move/);
    await ui.press("Saved games");
    await ui.page
      .getByRole("button", { name: /^Tic-tac-toe, 1 move X: You · O: You Not over/ })
      .click();
    await ui.sees("#status", "X played cell 4");

    await ui.choose("#games", "Kalah");
    await ui.sees("#board.kalah");
    await ui.press("Saved games");
    await ui.press("Delete Tic-tac-toe, 1 move");
    await ui.press("Delete it");
    await ui.page.locator("#saved-list li").waitFor({ state: "detached" });
    await ui.press("Close");
    await ui.choose("#games", "Tic-tac-toe");
    await ui.sees("#board.tic-tac-toe");
    assert.equal(await ui.label(4), "cell 4, empty");
  });

  it("changes the level and the side of a custom position in place", async (t) => {
    const board = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";
    const ui = await site.openSession(t, { game: "chess", board });
    const { id, engine, position } = await ui.change(() => ui.seat("Black", 3));
    assert.deepEqual([id, engine.level, position.board], [ui.session.id, 3, board]);
    await ui.seat("White", 3);
    await ui.sees("#status", /^White played .* Your move/);
    assert.equal(await ui.count("#board .piece"), 3);

    await ui.paste(
      '{"game": "kalah", "to_move": "south", "board": [0,0,0,0,2,1,20,1,1,1,1,1,1,19]}',
    );
    assert.deepEqual(await ui.offered("#seats"), ["You", "Engine 5"]);
    await ui.seat("South", 10);
    await ui.sees("#status", /Your move|wins|You win/);
    await ui.sees("#moves", "again");
  });

  it("keeps custom rules for the next game, until others are chosen", async (t) => {
    const ui = await site.openSession(t, { ...TWO_PLAYERS, rules: { size: 4 } });
    await ui.newGame();
    await ui.sees("#status", /^X to move/);
    assert.equal(await ui.count("#board .target"), 16);
    await ui.newGame({ Rules: "Standard" });
    await ui.place(15).waitFor({ state: "detached" });
  });

  it("keeps two tabs at one game when both resume it at once", async (t) => {
    const one = await site.openSession(t, TWO_PLAYERS);
    const two = await one.openTab();
    await two.sees("#moves", "cell 4");
    const held = [];
    await one.page.context().route(/\/sessions$/, (route) => {
      if (held.push(route) === 2) held.forEach((it) => it.continue());
    });
    await fetch(`${site.server.url}/v1/sessions/${one.session.id}`, { method: "DELETE" });
    for (const tab of [one, two]) await tab.sees("#problem-detail", "resumed from its record");
    // One tab has given its own session up.
    await one.page.waitForFunction(() =>
      Object.values(globalThis.localStorage).some((it) => JSON.parse(it).formerIds?.length === 2),
    );
    await one.change(() => one.place(0).click());
    await two.sees("#moves", "cell 0");
  });

  it("gives each tab its own game", async (t) => {
    const one = await site.openSession(t, TWO_PLAYERS);
    const two = await one.openTab();
    await two.sees("#moves", "cell 4");
    await two.newGame();
    await two.sees("#status", /^X to move/);
    await two.change(() => two.place(8).click());
    await one.change(() => one.place(0).click());
    for (const [tab, moves] of [
      [one, ["cell 4", "cell 0"]],
      [two, ["cell 8"]],
    ]) {
      await tab.page.reload();
      await tab.sees("#moves li");
      assert.deepEqual(await tab.texts("#moves span"), moves);
    }
  });
}
