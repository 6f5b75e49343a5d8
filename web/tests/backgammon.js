import assert from "node:assert/strict";
import { it } from "node:test";
import { BOTH_SIDES, PHONE } from "./harness.js";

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

export function backgammonTests(site) {
  const open = (t, board, dice, more) =>
    site.openSession(t, {
      game: "backgammon",
      board,
      to_move: "white",
      dice,
      engine: BOTH_SIDES,
      ...more,
    });

  it("plays step by step, by touch and by clicks", async (t) => {
    const ui = await site.openSession(t, { game: "backgammon", dice: [3, 1], dice_seed: 1 }, PHONE);
    await dragByTouch(ui, "point 8", "point 5");
    await ui.drag("point 6", "point 5");
    let session = await ui.change(() => ui.place("dice").click());
    assert.equal(session.history[0].move, "8/5 6/5");

    for (let turn = 0; turn < 2; turn++) {
      const [move, { orders }] = [session.legal_moves[0], session.legal_move_details[0]];
      for (const place of orders.at(-1).match(/\w+/g)) {
        await ui.place(Number(place) ? `point ${place}` : place).click();
      }
      session = await ui.change(() => ui.press("Done"));
      assert.equal(session.played[0].move, move);
      assert.equal(await ui.count("#board .checker"), 30);
    }
  });

  it("keeps the steps through a hint, and lets even the last be taken back", async (t) => {
    const ui = await site.openSession(t, { game: "backgammon", dice: [3, 1] });
    await ui.drag("point 8", "point 5");
    await ui.press("Hint");
    await ui.sees("#hint-list", "8/5");
    assert.equal(await ui.label("point 5"), "point 5, 1 white, can move");
    assert.equal(await ui.count("#board .arrow.best"), 1);
    await ui.drag("point 24", "point 23");
    assert.equal(await ui.count("#board .die.spent"), 2);
    await ui.press("Undo");
    assert.equal(await ui.label("point 23"), "point 23");
    assert.equal(await ui.count("#board .die.spent"), 1);
    assert.equal((await site.server.call(`sessions/${ui.session.id}`)).version, 1);
  });

  it("asks which way a checker goes, where one way hits", async (t) => {
    const ui = await open(t, { white: { 8: 1, 6: 14 }, black: { 21: 1, 6: 14 } }, [4, 2]);
    await ui.drag("point 8", "point 2");
    assert.deepEqual((await ui.texts("#offers button")).sort(), ["8/4* 4/2", "8/6 6/2"]);
    await ui.press("8/4* 4/2");
    const { position } = await ui.change(() => ui.press("Done"));
    assert.equal(position.board.black.bar, 1);
  });

  it("never calls a forced pass your move", async (t) => {
    const board = {
      white: { bar: 1, 6: 14 },
      black: { 1: 2, 2: 2, 3: 2, 4: 2, 5: 2, 6: 2, 13: 3 },
    };
    const engine = { plays: "none", level: 2, seed: 1 };
    const ui = await open(t, board, [2, 1], { to_move: "black", dice_seed: 1, engine });
    await ui.drag("point 13", "point 10");
    await ui.change(() => ui.press("Done"));
    assert.match(await ui.text("#status"), /^White could not move with \d and \d\. Black to move/);

    await ui.page.locator("#status").evaluate((status) => {
      globalThis.said = [];
      const hear = () => globalThis.said.push(status.textContent);
      new globalThis.MutationObserver(hear).observe(status, { childList: true });
    });
    await ui.seat("Black", 2);
    await ui.page.waitForFunction(() => {
      const played = globalThis.said.findIndex((text) => text.startsWith("Black played"));
      return played >= 0 && globalThis.said.slice(played).join().includes("White could not move");
    });
    const said = await ui.page.evaluate(() => globalThis.said);
    assert.ok(
      said.every((text) => !text.includes("Your move")),
      said,
    );
  });

  it("enters from the bar with a hit, and bears off", async (t) => {
    const black = { to_move: "black" };
    const entering = await open(
      t,
      { white: { 2: 1, 6: 14 }, black: { bar: 1, 6: 14 } },
      [2, 1],
      black,
    );
    await entering.drag("bar", "point 23");
    assert.equal(await entering.label("bar"), "bar, 1 white");

    const ending = await open(t, { white: { 6: 15 }, black: { 2: 1, 1: 1 } }, [2, 1], black);
    await ending.drag("point 2", "off");
    await ending.drag("point 1", "off");
    await ending.change(() => ending.press("Done"));
    assert.equal(await ending.text("#status"), "Black wins a gammon.");
  });
}

export function cubeTests(site) {
  const opening = {
    game: "backgammon",
    moves: ["31: 8/5 6/5"],
    to_move: "white",
    engine: BOTH_SIDES,
  };

  it("doubles, takes and rolls, and writes a match file that reads back", async (t) => {
    const ui = await site.openSession(t, { ...opening, rules: { cube: true }, dice_seed: 1 });
    assert.deepEqual(await ui.texts("#offers button"), ["Roll", "Double"]);
    assert.deepEqual(await ui.texts(".taken"), ["167 pips", "163 pips"]);
    await ui.press("Hint");
    await ui.sees("#board .badge", "roll");
    await ui.change(() => ui.press("Double"));
    await ui.sees("#offers", "Black offers the cube at 2.");
    await ui.change(() => ui.press("Take"));
    await ui.sees("#offers", "White has the cube at 2.");
    assert.equal(await ui.text("#board .cube"), "2");
    await ui.change(() => ui.press("Engine move"));
    const { position } = await ui.change(() => ui.press("Roll"));
    assert.match(await ui.text("#status"), /White to move, with \d and \d/);
    assert.equal(await ui.count("#moves li"), 4);

    await ui.press("Share");
    const read = await site.server.call("games/backgammon/position", {
      mat: (await ui.download("Download")).text,
      rules: { cube: true },
    });
    assert.deepEqual([read.board, read.cube.owner], [position.board, "white"]);
    await ui.press("Close");
    await ui.press("Review");
    await ui.press("Next mistake");
    await ui.sees("#status", "Black doubled");
    await ui.sees("#board .badge", "roll: best");
  });

  it("keeps the score of a match, from one game to the next", async (t) => {
    const ui = await site.openSession(t, {
      ...opening,
      rules: { match: { length: 3, score: { white: 0, black: 1 } } },
    });
    await ui.sees("#offers", "Match to 3: White 0, Black 1.");
    await ui.change(() => ui.press("Double"));
    await ui.change(() => ui.press("Drop"));
    assert.match(await ui.text("#status"), /^Black wins .* 1 point\. Match to 3: White 0, Black 2/);
    await ui.press("Share");
    const { text: mat } = await ui.download("Download");
    assert.match(mat, /^; \[EventDate "\d{4}\.\d\d\.\d\d"\][^]*Drops\n {30,}Wins 1 point\n$/);
    const read = await site.server.call("games/backgammon/position", {
      mat,
      rules: { cube: true },
    });
    assert.equal(read.status.winner, "black");
    await ui.press("Close");
    await ui.press("New game");
    await ui.sees("#new-note", "This match is not over");
    await ui.press("Cancel");
    await ui.press("Next game");
    await ui.sees("#offers", "White 0, Black 2. The Crawford game.");
    await ui.change(() => ui.resign());
    await ui.newGame({ Rules: "Match to 5" });
    await ui.sees("#offers", "Match to 5: White 0, Black 0.");
    await ui.paste("XGID=-b----E-C---eE---c-e----B-:1:1:1:00:2:3:0:7:10");
    await ui.sees("#offers", "Match to 7: White 2, Black 3. White has the cube at 2.");
  });
}
