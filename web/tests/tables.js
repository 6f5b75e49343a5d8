// Seats, clocks and rematches, with a browser for each player.

import assert from "node:assert/strict";
import { it } from "node:test";
import { openPage, PHONE, startServer } from "./harness.js";

const hashesIn = async (ui) =>
  (await ui.texts("#invitations pre")).map((link) => new URL(link).hash);
const stored = (ui) => ui.page.evaluate("JSON.stringify([localStorage, sessionStorage])");

export function tableTests(site) {
  /** Makes a table from the game on the page. */
  async function invite(host, options) {
    const created = host.page.waitForResponse(/\/v1\/sessions$/);
    await host.newGame(options);
    const hashes = await hashesIn(host);
    await host.press("Close");
    return { hashes, session: await (await created).json() };
  }

  it("plays a friend on a clock, before a spectator, to a result and a rematch", async (t) => {
    const host = await site.openSession(t, { game: "chess" });
    const { hashes, session } = await invite(host, { Black: "Friend", Clock: "10 min + 5 s" });
    await host.change(() => host.drag("f2", "f3"));
    assert.equal(await host.text("#status"), "White played f3. Black to move.");
    assert.equal(await host.count('#board .target[aria-disabled="false"]'), 0);

    const guest = await site.open(t, hashes[0], PHONE);
    await guest.sees("#status", "White played f3. Your move.");
    assert.deepEqual(await guest.texts(".bar :is(b, .occupant)"), [
      "White",
      "Friend",
      "Black",
      "You",
    ]);
    await guest.sees("#near .clock.running", /^9:\d\d$/);
    assert.equal(await guest.text("#far .clock"), "10:00");
    await guest.change(() => guest.drag("e7", "e5"));
    await host.sees("#status", "Black played e5. Your move.");
    await host.page.reload();
    await host.sees("#status", "Your move.");
    await host.change(() => host.drag("g2", "g4"));
    await guest.sees("#status", "White played g4. Your move.");

    const [own, theirs] = session.seats.map(({ id }) => id);
    const kept = await stored(host);
    assert.ok(kept.includes(own));
    for (const id of [session.id, theirs, session.spectator_id]) assert.ok(!kept.includes(id));
    assert.ok(!(host.page.url() + (await host.page.content())).includes(own));

    const spectator = await site.open(t, hashes[1]);
    await spectator.sees("#status", "Black to move.");
    await guest.change(() => guest.drag("d8", "h4"));
    assert.equal(await guest.text("#status"), "You win by checkmate!");
    for (const ui of [host, spectator]) await ui.sees("#status", "Black wins by checkmate.");
    await guest.press("Review");
    await guest.sees("#tally", "Accuracy");

    const rematch = host.page.waitForResponse(/\/v1\/sessions$/);
    await host.press("Rematch");
    await host.sees("#invitations", "To play White");
    assert.deepEqual(await host.texts("#near :is(b, .clock)"), ["Black", "10:00"]);

    // A table is never resumed from its record.
    const { id } = await (await rematch).json();
    await fetch(`${site.server.url}/v1/sessions/${id}`, { method: "DELETE" });
    await host.sees("#problem-detail", "the server has lost this table");
    assert.equal(await host.text("#status"), "The game cannot go on for now.");
  });

  it("asks a guest for no API key", async (t) => {
    const server = await startServer("--api-keys", "sesame");
    t.after(server.stop);
    const host = await openPage(t, site.browser, server.url);
    await host.page.getByLabel("API key", { exact: true }).fill("sesame");
    await host.press("Use key");
    await host.sees("#status", "Your move");
    const { hashes, session } = await invite(host, { O: "Friend" });

    const guest = await openPage(t, site.browser, `${server.url}/${hashes[0]}`);
    await guest.sees("#status", "X to move.");
    assert.deepEqual(await guest.texts("#games option"), ["Tic-tac-toe"]);
    for (const [own, reply] of [
      [0, 3],
      [1, 4],
    ]) {
      await host.change(() => host.place(own).click());
      await guest.sees("#status", `X played cell ${own}. Your move.`);
      assert.equal(await guest.count("#board .last"), 1);
      await guest.page.reload();
      await guest.change(() => guest.place(reply).click());
      await host.sees("#status", `O played cell ${reply}. Your move.`);
    }
    await host.place(2).click();
    await guest.sees("#status", "X wins");
    assert.equal(await guest.count("#rematch:visible"), 0);

    const headers = { Authorization: "Bearer sesame" };
    await fetch(`${server.url}/v1/sessions/${session.id}`, { method: "DELETE", headers });
    await guest.sees("#problem-detail", "the server has lost this table");
    const late = await openPage(t, site.browser, `${server.url}/${hashes[1]}`);
    await late.sees("#problem-detail", "this table has closed");
    for (const ui of [guest, late]) assert.equal(await ui.count("dialog[open]"), 0);

    await host.choose("#games", "Chess");
    await host.sees("#board.chess");
    const chess = await invite(host, { Black: "Friend" });
    await late.page.evaluate(`location.hash = "${chess.hashes[0]}"`);
    await host.drag("e2", "e4");
    await late.sees("#moves", "1. e2e4");

    await guest.page.reload();
    await guest.page.getByLabel("API key", { exact: true }).fill("sesame");
    await guest.press("Use key");
    await guest.sees("#status", "Your move");
  });

  it("hides a hand from a friend", async (t) => {
    const host = await site.openSession(t, { game: "hearts" });
    const { hashes } = await invite(host, { West: "Friend" });
    const guest = await site.open(t, hashes[0]);
    await guest.sees("#status", "South to move.");
    await host.change(() => host.place("3,0").click());
    await guest.sees("#status", "South moved unseen.");
    assert.deepEqual(await guest.texts(".bar b"), ["North", "East", "South", "West"]);
  });

  it("loses on time, keeps that result, and changes sides for the rematch", async (t) => {
    const clock = { initial_ms: 60_000, remaining_ms: { X: 1, O: 60_000 } };
    const ui = await site.openSession(t, { game: "tic-tac-toe", clock });
    await ui.place(4).click();
    await ui.sees("#status", "The engine wins on time.");
    await fetch(`${site.server.url}/v1/sessions/${ui.session.id}`, { method: "DELETE" });
    await ui.sees("#problem-detail", "resumed from its record");
    assert.equal(await ui.text("#status"), "The engine wins on time.");
    assert.equal(await ui.text("#near .clock"), "0:00");
    await ui.press("Rematch");
    await ui.sees("#status", /^X played .* Your move/);
    assert.equal(await ui.text("#near b"), "O");
  });

  it("shows a game between engines move by move", async (t) => {
    const ui = await site.openSession(t, { game: "tic-tac-toe" });
    await ui.page.locator("#moves").evaluate((list) => {
      globalThis.lengths = new Set();
      const count = () => globalThis.lengths.add(list.children.length);
      new globalThis.MutationObserver(count).observe(list, { childList: true });
    });
    await ui.newGame({ X: "Engine 10", O: "Engine 10" });
    await ui.sees("#status", "A draw on a full board.");
    assert.deepEqual(
      await ui.page.evaluate("[...lengths].filter(Boolean)"),
      [1, 2, 3, 4, 5, 6, 7, 8, 9],
    );
    assert.deepEqual(await ui.texts(".occupant"), ["Engine 10", "Engine 10"]);
  });
}
