import assert from "node:assert/strict";
import { it } from "node:test";
import { BOTH_SIDES, PHONE } from "./harness.js";

export function reviewTests(site) {
  async function reviewed(t, game, options) {
    const ui = await site.openSession(t, { engine: BOTH_SIDES, ...game }, options);
    await ui.press("Review");
    await ui.sees("#tally", "Accuracy");
    return ui;
  }

  it("steps by button and key, explains, and draws the better move", async (t) => {
    const ui = await reviewed(t, { game: "tic-tac-toe", moves: [4, 1, 0, 8, 6, 2, 3] });
    assert.deepEqual(await ui.texts("#tally [scope=col]"), ["X", "O"]);
    assert.deepEqual(await ui.texts("#tally .blunder td"), ["0", "1"]);
    assert.equal(await ui.count("#graph .stop"), 7);

    await ui.press("Go to the start");
    await ui.sees("#status", "The start.");
    await ui.press("Next move");
    await ui.sees("#status", "1. X played cell 4.");
    await ui.page.keyboard.press("ArrowRight");
    await ui.sees("#commentary", /^Blunder \(Loss in \d, against 0\)\. Playing cell 1 /);
    assert.deepEqual(await ui.texts("#board .badge"), ["best"]);
    assert.match(await ui.label(0), /hint: best/);
    await ui.place(5).focus();
    await ui.page.keyboard.press("ArrowLeft");
    await ui.sees("#status", "1. X played cell 4.");
    await ui.press("Back to the game");
    await ui.sees("#status", "X wins with a line.");
    await ui.press("Review deeper");
    await ui.unfold("#request");
    await ui.sees("#curl", /review.*"time_ms":\d{4}/s);
  });

  it("fits the board, the arrows and the explanation on a phone", async (t) => {
    const ui = await reviewed(t, { game: "chess", moves: "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7" }, PHONE);
    await ui.page.locator("#moves .blunder").last().click();
    await ui.sees("#commentary", "Qxf7#");
    assert.equal(await ui.text("#status"), "3… Black played Nf6.");
    assert.equal(await ui.count("#board .arrow.best"), 1);
    await ui.page.waitForFunction(
      () => globalThis.document.getElementById("board").getBoundingClientRect().top >= 0,
    );
    for (const id of ["#board", "#steps", "#commentary"]) {
      const { x, y, width, height } = await ui.page.locator(id).boundingBox();
      assert.ok(y >= 0 && y + height <= 740 && x + width <= 360, id);
    }
  });

  it("uses the board's names, outlives a reload, and lets a move be tried", async (t) => {
    const ui = await reviewed(t, { game: "connect-four", sequence: "4142435" });
    await ui.page.reload();
    await ui.page.locator("#moves button").nth(5).click();
    await ui.sees("#commentary", /Playing column 3 lets Red win at once with column 4; column 4 /);
    await ui.press("Try another move");
    await ui.sees("#status", "Red played column 4. Your move.");
    const { history } = await ui.change(() => ui.place(3).click());
    assert.deepEqual([history.length, history[5]], [7, { side: "O", move: 3 }]);
    await ui.press("Back to the review");
    await ui.sees("#commentary", "Playing column 3");
    assert.equal(await ui.text("#status"), "6. Yellow played column 3.");
  });

  it("asks again, with more time, when the server is too slow", async (t) => {
    const ui = await site.openSession(t, { game: "tic-tac-toe", moves: [4], engine: BOTH_SIDES });
    const refusal = { status: 503, json: { code: "overloaded", detail: "no time to finish" } };
    await ui.page.route(/review$/, (route) => route.fulfill(refusal), { times: 1 });
    await ui.press("Review");
    await ui.sees("#tally", "Accuracy");
    assert.match(await ui.text("#curl"), /"time_ms":5000/);
  });

  it("marks no fault on an unclear move, and gives no accuracy without a graded one", async (t) => {
    const ui = await site.openSession(t, {
      game: "tic-tac-toe",
      moves: [4, 1, 0],
      engine: BOTH_SIDES,
    });
    await ui.page.route(/review$/, async (route) => {
      const json = await (await route.fetch()).json();
      Object.assign(json.moves[1], {
        grade: "unclear",
        reason: undefined,
        explanation: "The search cannot tell.",
      });
      json.summary[1].accuracy = null;
      json.warnings = ["the look was too shallow to trust, at under 3 plies; raise time_ms"];
      json.summary[0].grades.unclear = 0;
      Object.assign(json.summary[1].grades, { blunder: 0, unclear: 1 });
      await route.fulfill({ json });
    });
    await ui.press("Review");
    await ui.sees("#tally", "Unclear");
    assert.deepEqual(await ui.texts("#tally tr:nth-child(2) td"), ["100%", "–"]);
    assert.deepEqual(await ui.texts("#tally .unclear td"), ["0", "1"]);
    assert.equal(await ui.text("#moves .unclear b"), "");
    assert.match(await ui.text("#verdict-warnings"), /to trust\. Try Review deeper\.$/);
    await ui.page.locator("#moves .unclear").click();
    await ui.sees("#commentary", /^Unclear\. The search cannot tell\.$/);
    assert.equal(await ui.count("#board .badge, #next-fault:visible"), 0);
  });

  it("draws a backgammon play beside the better one", async (t) => {
    const ui = await reviewed(t, { game: "backgammon", to_move: "white", moves: ["31: 6/3 6/5"] });
    await ui.press("Next mistake");
    await ui.sees("#commentary", "8/5 6/5");
    assert.deepEqual([await ui.count(".arrow.best"), await ui.count(".arrow.played")], [2, 2]);
  });
}
