import assert from "node:assert/strict";
import { it } from "node:test";
import { BOTH_SIDES, PHONE } from "./harness.js";

export function boardTests(site) {
  it("plays tic-tac-toe to its end", async (t) => {
    const ui = await site.openSession(t, { game: "tic-tac-toe", engine: { level: 10 } });
    let { session } = ui;
    while (session.position.to_move) {
      assert.equal(await ui.count("#board .legal"), session.legal_moves.length);
      session = await ui.change(() => ui.place(session.legal_moves[0]).click());
    }
    assert.equal(await ui.text("#status"), "The engine wins with a line.");
    assert.equal(await ui.count("#board .winning-line"), 1);
    assert.equal(await ui.text("#score"), "Win in 1");
  });

  it("plays gomoku by keyboard", async (t) => {
    const ui = await site.openSession(t, { game: "gomoku", engine: BOTH_SIDES });
    await ui.place("a15").focus();
    for (const arrow of ["ArrowRight", "ArrowDown", "ArrowDown", "ArrowLeft"]) {
      await ui.page.keyboard.press(arrow);
      await ui.change(() => ui.page.keyboard.press("Enter"));
    }
    const { history } = await ui.change(() => ui.press("Engine move"));
    assert.deepEqual(
      history.slice(0, 4).map(({ move }) => move),
      [1, 16, 31, 30],
    );
    assert.equal(await ui.label("b14"), "b14, white");
  });

  it("takes a second tap for a stone on a phone", async (t) => {
    const ui = await site.openSession(t, { game: "gomoku", engine: BOTH_SIDES }, PHONE);
    await ui.place("g8").tap();
    await ui.place("h8").tap();
    await ui.sees("#offers", "Tap it again");
    assert.equal(await ui.count("#board .aimed"), 1);
    const { history } = await ui.change(() => ui.place("h8").tap());
    assert.deepEqual(history, [{ side: "X", move: 112 }]);
    await ui.place("a1").tap();
    await ui.change(() => ui.button("Play a1").tap());
    assert.equal(await ui.label("a1"), "a1, white");
  });

  it("plays Connect Four by touch on a phone, with hints", async (t) => {
    const ui = await site.openSession(t, { game: "connect-four", engine: BOTH_SIDES }, PHONE);
    for (const column of [3, 3, 4, 4, 5, 5]) await ui.change(() => ui.place(column).tap());
    assert.equal(await ui.label(4), "column 5, red yellow");
    await ui.press("Hint");
    await ui.sees("#hint-list", "Win in 1");
    assert.equal(await ui.count("#board .badge"), 7);
    assert.deepEqual(await ui.page.locator("#board .badge.best").allTextContents(), ["W1", "W1"]);
    assert.equal(await ui.page.locator("html").evaluate((root) => root.scrollWidth), 360);
    await ui.change(() => ui.place(6).tap());
    assert.equal(await ui.text("#status"), "Red wins with a line.");
  });

  it("plays Kalah, with an extra turn", async (t) => {
    const ui = await site.openSession(t, { game: "kalah" });
    let session = await ui.change(() => ui.place("south pit 2").click());
    assert.match(await ui.text("#status"), /earned an extra turn\. Your move again\.$/);
    assert.equal(await ui.label("south store"), "south store, 1 seed");
    for (let turn = 0; turn < 3; turn++) {
      session = await ui.change(() => ui.place(`south pit ${session.legal_moves[0]}`).click());
      assert.equal(await ui.count("#board .pit.open"), session.legal_moves.length);
      assert.equal(await ui.count("#board .seed"), 48);
    }
  });

  it("shows Kalah's capture, sweep and count", async (t) => {
    const board = [1, 0, 0, 0, 0, 0, 22, 2, 0, 3, 0, 3, 0, 17];
    const ui = await site.openSession(t, { game: "kalah", board, to_move: "south" });
    await ui.change(() => ui.place("south pit 0").click());
    for (const visit of ["first", "after a reload"]) {
      await ui.sees("#board .haul.swept");
      assert.deepEqual(await ui.texts("#board .taken + .count"), ["1", "3"], visit);
      assert.deepEqual(await ui.texts("#board .swept + .count"), ["2", "3"]);
      assert.deepEqual(await ui.texts("#board .gain"), ["+4", "+5"]);
      assert.match(await ui.text("#status"), /You win .* South 26, North 22\.$/);
      assert.equal(await ui.text("#commentary"), "South played pit 0, and captured 4 seeds.");
      await ui.page.reload();
    }
  });

  it("shows and names the engine's extra turns under reduced motion", async (t) => {
    const board = [1, 1, 1, 1, 1, 1, 18, 0, 0, 0, 9, 2, 1, 12];
    const engine = { depth: 4 };
    const ui = await site.openSession(t, { game: "kalah", board, to_move: "south", engine });
    await ui.place("south pit 0").click();
    await ui.sees("#status", /^North played pit \d, and earned an extra turn/);
    await ui.sees("#commentary", /North played pit \d, and earned an extra turn\. North played/);
    await ui.sees("#moves", ", again");
  });

  it("names an imported game's moves, numbers them, and says check", async (t) => {
    const pgn = '[FEN "4k3/8/8/8/8/8/4P3/R3K3 b Q - 0 12"]\n\n12... Kd8 13. O-O-O+';
    const ui = await site.openSession(t, { game: "chess", pgn, engine: BOTH_SIDES });
    await ui.sees("#moves", "Kd8");
    assert.deepEqual(await ui.texts("#moves button"), ["12… Kd8", "13. O-O-O+"]);
    assert.equal(await ui.text("#status"), "White played O-O-O+. Check! Black to move.");
    await ui.paste("4k3/8/8/8/8/5n2/8/4K2R w - - 0 1");
    assert.equal(await ui.text("#status"), "Check! Your move, as White.");
    assert.equal(await ui.count("#board .check"), 1);
    await ui.paste("4k3/4r3/8/8/8/8/4P3/4K3 w - - 0 1");
    assert.equal(await ui.text("#status"), "Your move, as White.");
  });

  it("plays chess by clicks and by dragging", async (t) => {
    const ui = await site.openSession(t, { game: "chess" });
    await ui.place("e2").click();
    assert.equal(await ui.count("#board .legal"), 2);
    await ui.change(() => ui.place("e3").click());
    await ui.change(() => ui.drag("g1", "f3"));
    await ui.place("f1").click();
    await ui.change(() => ui.place("e2").click());
    assert.equal(await ui.label("e2"), "e2, white bishop");
    assert.deepEqual(await ui.page.locator("#moves .first span").allTextContents(), [
      "e3",
      "Nf3",
      "Be2",
    ]);
    assert.equal(await ui.count("#board .last"), 2);
  });

  it("draws a start for each game of Chess960", async (t) => {
    const ui = await site.open(t);
    await ui.choose("#games", "Chess");
    await ui.sees("#board.chess");
    await ui.page.evaluate("Math.random = () => 0");
    await ui.newGame({ Rules: "Chess960" });
    await ui.button("a1, white bishop").waitFor();
    await ui.page.evaluate("Math.random = () => 0.9999");
    await ui.newGame();
    await ui.button("b1, white king").waitFor();
    await ui.newGame({ Rules: "Standard" });
    await ui.button("e1, white king").waitFor();
  });

  it("castles in Chess960, by the rook's square or the king's", async (t) => {
    const board = "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq - 0 1";
    const rules = { chess960: true };
    const ui = await site.openSession(t, { game: "chess", rules, board, engine: BOTH_SIDES });
    assert.deepEqual(await ui.offered("#variant"), ["Chess960"]);
    await ui.change(() => ui.drag("b1", "c1"));
    await ui.sees("#status", "White played Kc1.");
    await ui.change(() => ui.press("Undo"));
    await ui.place("b1").click();
    await ui.change(() => ui.place("a1").click());
    const { position } = await ui.change(() => ui.drag("b8", "g8"));
    assert.match(position.board, /^r4rk1\/.*\/2KR3R w - /);
    assert.deepEqual(await ui.texts("#moves span"), ["O-O-O", "O-O"]);
    const marks = await ui.page.locator("#board .last").all();
    assert.deepEqual(await Promise.all(marks.map((it) => it.getAttribute("x"))), ["100", "600"]);
  });

  it("asks what a pawn becomes", async (t) => {
    const ui = await site.openSession(t, {
      game: "chess",
      board: "6nr/5Ppk/6pp/8/8/8/8/K7 w - - 0 1",
    });
    await ui.drag("f7", "f8");
    await ui.change(() => ui.press("promote to white knight"));
    assert.equal(await ui.text("#status"), "You win by checkmate!");
  });
}
