import assert from "node:assert/strict";
import { it } from "node:test";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
const BOTH_SIDES = { plays: "none" };

async function drag({ page, place }, from, to) {
  await place(from).hover();
  await page.mouse.down();
  const box = await place(to).boundingBox();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 3 });
  await page.mouse.up();
}

async function dragByTouch({ page, place }, from, to) {
  const input = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    input.send("Input.dispatchTouchEvent", { type, touchPoints });
  const [start, end] = [await place(from).boundingBox(), await place(to).boundingBox()];
  const along = (part) => ({
    x: start.x + start.width / 2 + part * (end.x - start.x),
    y: start.y + start.height / 2 + part * (end.y - start.y),
  });
  await touch("touchStart", along(0));
  for (const part of [0.25, 0.5, 1]) await touch("touchMove", along(part));
  await touch("touchEnd");
}

export function boardTests(site) {
  it("plays tic-tac-toe to its end, and reviews it", async (t) => {
    const ui = await site.openSession(t, { game: "tic-tac-toe", engine: { level: 10 } });
    let { session } = ui;
    while (session.position.to_move) {
      assert.equal(await ui.count("#board .legal"), session.legal_moves.length);
      session = await ui.change(() => ui.place(session.legal_moves[0]).click());
    }
    assert.equal(await ui.text("#status"), "The engine wins with a line.");
    assert.equal(await ui.count("#board .winning-line"), 1);
    assert.equal(await ui.text("#score"), "Win in 1");

    await ui.press("Review");
    await ui.sees("#tally", "1 blunder");
    assert.equal(await ui.count("#graph .stop"), session.history.length);
    await ui.page.locator("#moves .blunder").click();
    await ui.sees("#status", /Blunder \(Loss in \d\); best was cell \d/);
    assert.equal(await ui.count("#board .winning-line"), 0);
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
    assert.equal(
      await ui.count("#board .stone.black"),
      (await ui.count("#board .target .black")) + 3,
    );
  });

  it("plays Connect Four by touch on a phone, with hints", async (t) => {
    const ui = await site.openSession(t, { game: "connect-four", engine: BOTH_SIDES }, PHONE);
    for (const column of [3, 3, 4, 4, 5, 5]) await ui.change(() => ui.place(column).tap());
    assert.equal(await ui.label(4), "column 4, red yellow");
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
    assert.equal(await ui.text("#status"), "Your move again.");
    assert.equal(await ui.label("south store"), "south store, 1 seed");
    for (let turn = 0; turn < 3; turn++) {
      session = await ui.change(() => ui.place(`south pit ${session.legal_moves[0]}`).click());
      assert.equal(await ui.count("#board .pit.open"), session.legal_moves.length);
      assert.equal(await ui.count("#board .seed"), 48);
    }
  });

  it("plays chess by clicks and by dragging", async (t) => {
    const ui = await site.openSession(t, { game: "chess" });
    await ui.place("e2").click();
    assert.equal(await ui.count("#board .legal"), 2);
    await ui.change(() => ui.place("e3").click());
    await ui.change(() => drag(ui, "g1", "f3"));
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

  it("asks what a pawn becomes", async (t) => {
    const ui = await site.openSession(t, {
      game: "chess",
      board: "6nr/5Ppk/6pp/8/8/8/8/K7 w - - 0 1",
    });
    await drag(ui, "f7", "f8");
    await ui.change(() => ui.press("promote to white knight"));
    assert.equal(await ui.text("#status"), "You win by checkmate!");
  });

  it("plays backgammon step by step", async (t) => {
    const ui = await site.openSession(t, { game: "backgammon", dice: [3, 1], dice_seed: 1 }, PHONE);
    await dragByTouch(ui, "point 13", "point 10");
    await ui.press("take back a step");
    assert.equal(await ui.label("point 10"), "point 10");
    await drag(ui, "point 6", "point 5");
    assert.equal(await ui.count("#board .die.spent"), 1);
    let session = await ui.change(() => drag(ui, "point 8", "point 5"));
    assert.equal(session.history[0].move, "8/5 6/5");

    for (let turn = 0; turn < 3; turn++) {
      const [move, { orders }] = [session.legal_moves[0], session.legal_move_details[0]];
      const places = orders.at(-1).match(/\w+/g);
      session = await ui.change(async () => {
        for (const place of places)
          await ui.place(Number(place) ? `point ${place}` : place).click();
      });
      assert.equal(session.played[0].move, move);
      assert.equal(await ui.count("#board .checker"), 30);
    }
  });

  it("enters from the bar with a hit, and bears off", async (t) => {
    const open = (board) =>
      site.openSession(t, {
        game: "backgammon",
        board,
        to_move: "black",
        dice: [2, 1],
        engine: BOTH_SIDES,
      });
    const entering = await open({ white: { 2: 1, 6: 14 }, black: { bar: 1, 6: 14 } });
    await drag(entering, "bar", "point 23");
    assert.equal(await entering.label("bar"), "bar, 1 white");

    const ending = await open({ white: { 6: 15 }, black: { 2: 1, 1: 1 } });
    await drag(ending, "point 2", "off");
    await ending.change(() => drag(ending, "point 1", "off"));
    assert.equal(await ending.text("#status"), "Black wins a gammon.");
  });
}
