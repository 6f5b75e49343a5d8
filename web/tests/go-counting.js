// The end of a game of Go: dead stones, the players' ruling on them, and playing on.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { it } from "node:test";
import { BOTH_SIDES } from "./harness.js";

/** The white stone on B4 is dead. */
const START = {
  game: "go",
  board: ["..XO.", ".OXO.", "..XOO", "XXXO.", "..XO."],
  to_move: "black",
  rules: { size: 5, komi: 0.5 },
};
/** That position, and two passes. */
const COUNTED = "go-counted-with-a-dead-stone";
const B4_DEAD = "Black wins on the count. Black 15, White 10 and 0.5 komi: Black by 4.5.";
const B4_ALIVE = "White wins on the count. Black 9, White 11 and 0.5 komi: White by 2.5.";

/** Reloads the page after the server has lost its game. */
async function reloadWithout(site, ui, id) {
  const { ok } = await fetch(`${site.server.url}/v1/sessions/${id}`, { method: "DELETE" });
  assert.ok(ok);
  await ui.page.reload();
  await ui.sees(".bar");
}

async function recordOfRelease2(name) {
  const file = new URL(`../../tests/fixtures/release-2/${name}.json`, import.meta.url);
  return JSON.parse(await readFile(file, "utf8")).record;
}

/** Opens a game as release 2 left it in the browser, with a session that has long expired. */
async function openFromRelease2(t, site, record) {
  const id = "0".repeat(32);
  const notes = record.history.map(() => ({}));
  const saved = { id, formerIds: [], version: 3, savedAt: 1, isCustom: true, record, notes };
  const items = { "last-game": "go", "last-session.go": id, [`saved.${id}`]: saved };
  const localStorage = Object.entries(items).map(([name, value]) => ({
    name: `minimaxd.1.${name}`,
    value: JSON.stringify(value),
  }));
  const origins = [{ origin: site.server.url, localStorage }];
  const ui = await site.open(t, "", { storageState: { cookies: [], origins } });
  await ui.sees("#problem-detail", "resumed from its record");
  await ui.sees("#moves li");
  assert.deepEqual(
    await ui.texts("#moves span"),
    record.history.map(({ move }) => move),
  );
  return ui;
}

export function goCountingTests(site) {
  const openFinished = (t, rules, setup) =>
    site.openSession(t, {
      ...{ ...START, moves: "pass pass", engine: BOTH_SIDES, ...setup },
      rules: { ...START.rules, ...rules },
    });

  it("shows dead stones and territory, and takes a ruling on a group", async (t) => {
    const ui = await site.openSession(t, { ...START, engine: BOTH_SIDES });
    await ui.change(() => ui.press("Pass"));
    await ui.sees("#offers", "Another pass ends the game.");
    await ui.change(() => ui.press("Pass"));
    const marks = () =>
      Promise.all([".faint", ".area.black", ".area.white"].map((it) => ui.count(`#board ${it}`)));
    assert.equal(await ui.text("#status"), B4_DEAD);
    assert.deepEqual(await marks(), [1, 8, 4]);
    assert.equal(await ui.label("B4"), "B4, white, dead");
    assert.equal(await ui.label("A5"), "A5, empty, black's territory");

    await ui.change(() => ui.place("B4").click());
    assert.equal(await ui.text("#status"), B4_ALIVE);
    assert.deepEqual(await marks(), [0, 2, 4]);
    await ui.change(() => ui.place("D1").click());
    assert.deepEqual(await marks(), [6, 12, 0]);
    await ui.change(() => ui.place("E3").click());
    assert.equal(await ui.text("#status"), B4_ALIVE);
  });

  it("takes a click that comes before the answer to the last", async (t) => {
    const ui = await openFinished(t);
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await ui.page.route(/\/sessions\/\w+$/, (route) => held.then(() => route.continue()));
    await ui.place("B4").click();
    await ui.place("D1").click();
    release();
    await ui.sees("#near .taken", "0 prisoners + 6 dead");
    assert.equal(await ui.label("B4"), "B4, white, alive");
  });

  it("words the count for territory, a handicap and a draw", async (t) => {
    const prisoners = { black: 1, white: 3 };
    const ui = await openFinished(t, { scoring: "territory" }, { prisoners });
    await ui.sees(
      "#status",
      "Black wins on the count. Territory, prisoners and 0.5 komi: Black by 2.5.",
    );
    assert.deepEqual(await ui.texts(".taken"), ["3 prisoners", "1 prisoner + 1 dead"]);
    await ui.change(() => ui.place("B4").click());
    await ui.sees(
      "#status",
      "White wins on the count. Territory, prisoners and 0.5 komi: White by 6.5.",
    );

    const even = await openFinished(t, { handicap: 2, komi: 3 });
    const count = "Black 15, White 10, 3 komi and 2 for the handicap: level.";
    assert.equal(await even.text("#status"), `A draw on the count. ${count}`);
  });

  it("rules and plays on by keyboard, against the engine", async (t) => {
    const ui = await site.openSession(t, { ...START, engine: { depth: 8 } });
    const { keyboard } = ui.page;
    await ui.change(() => ui.button("Pass").press("Enter"));
    await ui.sees("#status", "You win on the count!");
    assert.equal(await ui.count("#board :focus"), 1);
    await ui.place("A5").focus();
    await keyboard.press("ArrowRight");
    await keyboard.press("ArrowDown");
    await ui.change(() => keyboard.press("Space"));
    await ui.sees("#status", "The engine wins on the count.");
    assert.equal(await ui.count('[data-key="B4"]:focus'), 1);
    await keyboard.press("Tab");
    const { position } = await ui.change(() => keyboard.press("Enter"));
    assert.deepEqual([position.to_move, position.dead], ["black", undefined]);
    assert.equal(await ui.count("#board :focus"), 1);
    assert.equal(await ui.count("#board .area"), 0);
  });

  it("keeps a ruling through a reload, a lost session and a look back", async (t) => {
    const ui = await openFinished(t);
    await ui.change(() => ui.place("B4").click());
    await ui.page.reload();
    await ui.sees("#status", B4_ALIVE);
    await reloadWithout(site, ui, ui.session.id);
    assert.equal(await ui.text("#status"), B4_ALIVE);

    await ui.change(() => ui.place("D1").click());
    await ui.press("Go to the start");
    await ui.sees("#status", "The start.");
    await ui.page.locator("#moves button").last().click();
    await ui.sees("#status", "2. White passed.");
    assert.equal(await ui.count("#board .faint"), 6);
    await ui.press("Back to the game");
    const { id } = await ui.change(() => ui.press("Play on"));
    await reloadWithout(site, ui, id);
    assert.equal(await ui.text("#status"), "Black passed. White to move.");
  });

  it("keeps the result of a game that release 2 saved as finished", async (t) => {
    const ui = await openFromRelease2(t, site, await recordOfRelease2(COUNTED));
    assert.equal(await ui.text("#status"), B4_ALIVE);
    assert.deepEqual(await ui.offered("#rule-scoring"), ["Tromp-Taylor"]);
    await ui.page.locator("#moves button").last().click();
    await ui.sees("#status", "2. White passed.");
    assert.equal(await ui.count("#board .faint"), 0);
  });

  it("opens release 2's games in progress whole", async (t) => {
    for (const name of ["go", "go-ko", "go-one-pass"]) {
      const ui = await openFromRelease2(t, site, await recordOfRelease2(name));
      await ui.sees("#offers button", "Pass");
      assert.deepEqual(await ui.offered("#rule-scoring"), ["Area"]);
    }
  });

  it("finishes under the new rules a game that release 2 saved half played", async (t) => {
    const record = await recordOfRelease2(COUNTED);
    const ui = await openFromRelease2(t, site, { ...record, history: record.history.slice(0, 1) });
    const { id } = await ui.change(() => ui.press("Pass"));
    assert.equal(await ui.text("#status"), B4_DEAD);
    await reloadWithout(site, ui, id);
    assert.equal(await ui.text("#status"), B4_DEAD);
  });
}
