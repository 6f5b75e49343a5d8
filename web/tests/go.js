// Go while it is played: its rules, its board and its hints.

import assert from "node:assert/strict";
import { it } from "node:test";
import { BOTH_SIDES } from "./harness.js";

export function goTests(site) {
  const open = (t, setup) => site.openSession(t, { game: "go", engine: BOTH_SIDES, ...setup });

  it("warns before a pass that leaves dead stones to count as alive", async (t) => {
    const board = [".XO..", "XXO.X", "XXOOO", ".XO..", "XXO.."];
    const ui = await open(t, { board, to_move: "white", rules: { scoring: "tromp_taylor" } });
    await ui.press("Pass");
    await ui.sees("#confirm-text", "1 black stone looks dead (E4)");
    await ui.press("Cancel");
    assert.equal(await ui.count("#moves li"), 0);

    await ui.change(() => ui.place("D4").click());
    await ui.change(() => ui.press("Pass"));
    await ui.sees("#offers", "If it ends now: Black 11, White 12");
    await ui.change(() => ui.place("E5").click());
    assert.match(await ui.text("#status"), /^White played E5, capturing 1 stone/);
    assert.equal(await ui.count("#board .captured"), 1);
    assert.deepEqual(await ui.texts(".taken"), ["1 prisoner", "0 prisoners"]);
    await ui.change(() => ui.press("Pass"));
    await ui.change(() => ui.press("Pass"));
    const count = "Black 10, White 15 and 7.5 komi: White by 12.5.";
    assert.equal(await ui.text("#status"), `White wins on the count. ${count}`);
    assert.equal(await ui.count("#board .area.black"), 2);
    assert.equal(await ui.count('#board .target[aria-disabled="false"]'), 0);
  });

  it("offers the scoring, a handicap and komi, and keeps them for the next game", async (t) => {
    const ui = await site.open(t);
    await ui.choose("#games", "Go");
    await ui.sees("#board.goban");
    const rulesAfter = async (options) => {
      const started = ui.page.waitForResponse(/\/v1\/sessions$/);
      await ui.newGame(options);
      return (await (await started).json()).position.rules;
    };
    assert.equal(await ui.count("#board .star"), 5);
    const first = await rulesAfter({ White: "You", Scoring: "Territory", Handicap: "4" });
    assert.deepEqual([first.ko, first.komi], ["simple", 0.5]);
    assert.equal(await ui.text("#status"), "White to move.");
    const rules = { size: 19, komi: 6.5, scoring: "territory", ko: "simple", handicap: 4 };
    assert.deepEqual(await rulesAfter({ Komi: "6.5", Rules: "19×19" }), rules);
    assert.equal(await ui.count("#board .star"), 9);
    assert.deepEqual(await rulesAfter(), rules);

    await ui.paste('{"rules": {"size": 5, "komi": -3}}');
    await ui.press("New game");
    await ui.choose("#rule-handicap", "2");
    await ui.press("Start a new game");
    await ui.sees("#new-problem", "5×5 has no fixed handicap");
    await ui.press("Cancel");
    assert.deepEqual(await ui.offered("#rule-menus"), ["Area", "None", "-3"]);
  });

  it("says why a point cannot be played", async (t) => {
    const board = [".XO..", "XO.O.", ".XO..", "...X.", "..X.X"];
    const ui = await open(t, { board, to_move: "black", moves: "C4" });
    assert.equal(await ui.label("B4"), "B4, empty, ko");
    await ui.place("B4").click({ force: true });
    await ui.sees("#offers", "B4 retakes the ko at once");
    await ui.place("D1").press("Enter");
    await ui.sees("#offers", "D1 would leave its group with no liberty");
    await ui.change(() => ui.place("E5").click());
    assert.equal(await ui.count("#board .ko, #offers span"), 0);

    await ui.paste('{"rules": {"size": 2}, "moves": "A1 B2 B1 A2 A1 B1"}');
    await ui.place("A1").press("Enter");
    await ui.sees("#offers", "A1 would bring back an earlier board");
  });

  it("hints at one best move, and scores in chances of winning", async (t) => {
    const ui = await site.openSession(t, { game: "go" });
    await ui.change(() => ui.place("E5").click());
    assert.match(await ui.text("#score"), /^\d\d?% to win$/);
    await ui.page.route("**/analysis", async (route) => {
      const json = await (await route.fetch()).json();
      for (const move of json.moves) move.score = 100;
      await route.fulfill({ json });
    });
    await ui.press("Hint");
    await ui.sees("#hint-list", "62% to win");
    assert.deepEqual(await ui.texts("#board .badge"), Array(5).fill("62%"));
    assert.equal(await ui.count("#board .badge.best"), 1);
  });
}
