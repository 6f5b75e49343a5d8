// The page by keyboard, on a small screen, and as axe-core judges it.

import assert from "node:assert/strict";
import { it } from "node:test";
import axe from "axe-core";
import { BOTH_SIDES, PHONE } from "./harness.js";

async function faultsIn({ page }) {
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  const serious = violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
  const spills = await page.locator("html").evaluate((root) => root.scrollWidth > root.clientWidth);
  return spills ? [...serious, "wider than the screen"] : serious;
}

export function accessTests(site) {
  it("keeps the focus when its button goes away", async (t) => {
    const ui = await site.openSession(t, { game: "backgammon", dice: [3, 1], dice_seed: 1 });
    const enter = async (locator) => {
      await locator.focus();
      await ui.page.keyboard.press("Enter");
    };
    for (const point of [8, 5, 6, 5]) await enter(ui.place(`point ${point}`));
    await ui.change(() => enter(ui.button("Done")));
    assert.equal(await ui.count("#board :focus"), 1);
    await enter(ui.button("Hint"));
    await ui.change(() => enter(ui.page.locator("#hint-list button").first()));
    assert.equal(await ui.count("#board :focus"), 1);
    await ui.change(() => enter(ui.button("Undo")));
    assert.equal(await ui.count("#undo:focus"), 1);
    await enter(ui.button("Resign"));
    await ui.change(() => enter(ui.button("Give up")));
    assert.equal(await ui.count("#board :focus"), 1);
  });

  it("has the board and its controls on the first screen, with nothing over them", async (t) => {
    const ui = await site.openSession(t, {
      game: "chess",
      moves: "e4 d5 exd5",
      engine: BOTH_SIDES,
    });
    const outOfReach = (parts) =>
      parts.flatMap((part) => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        const page = part.ownerDocument;
        const corners = [
          [left + 5, top + 5],
          [right - 5, bottom - 5],
        ];
        const isSeen = corners.every(([x, y]) => part.contains(page.elementFromPoint(x, y)));
        return isSeen ? [] : [part.id || part.textContent];
      });
    const check = async (view) => {
      for (const viewport of [{ width: 1280, height: 800 }, PHONE.viewport]) {
        await ui.page.setViewportSize(viewport);
        await ui.page.evaluate("scrollTo(0, 0), new Promise(requestAnimationFrame)");
        const parts = ui.page.locator("#board, .bar, .screen :is(button, select):visible");
        assert.deepEqual(await parts.evaluateAll(outOfReach), [], `${view} at ${viewport.width}`);
      }
    };
    assert.deepEqual(await ui.texts(".taken"), ["", "♟\uFE0E +1"]);
    assert.equal(await ui.count("#curl:visible, #nodes:visible"), 0);
    await ui.press("Flip the board");
    assert.equal(await ui.text("#near b"), "Black");
    const [a1, a8] = await Promise.all(["a1", "a8"].map((it) => ui.place(it).boundingBox()));
    assert.ok(a1.y < a8.y);
    await check("chess");
    await ui.paste("(;SZ[19]KM[375];B[dd])");
    await ui.sees("#problem-detail", "komi");
    await check("Go under a banner");
    await ui.paste('{"game": "ludo", "engine": {"level": 1}, "seats": {"red": "human"}}');
    await check("Ludo");
  });

  for (const [look, options] of [
    ["light, on a desktop", {}],
    ["dark, on a phone", { ...PHONE, colorScheme: "dark" }],
  ]) {
    it(`gives axe-core nothing serious: ${look}`, async (t) => {
      const ui = await site.openSession(
        t,
        { game: "chess", moves: "f3 e5 g4", engine: BOTH_SIDES },
        options,
      );
      await ui.page.evaluate(axe.source);
      const faults = [];
      const audit = async (view) =>
        faults.push(...(await faultsIn(ui)).map((fault) => `${view}: ${fault}`));
      await ui.press("Review");
      await ui.press("Next mistake");
      await ui.sees("#commentary", "Playing");
      await audit("a review");
      for (const name of ["Share", "Open", "Saved games", "New game"]) {
        await ui.press(name);
        await ui.sees("dialog[open]");
        await audit(name);
        await ui.page.keyboard.press("Escape");
      }
      await ui.paste("(;SZ[5]AB[ca:ce]AW[bb][da:de];B[];W[])");
      await ui.sees("#offers", "Play on");
      await audit("a count");
      await ui.choose("#games", "Pig");
      await ui.sees("#board.script");
      await ui.press("Hint");
      await ui.sees("#hint-list", "roll");
      await audit("hints");
      await ui.page.getByRole("link", { name: "Tree lab" }).click();
      await ui.press("End");
      await audit("the lab");
      await ui.page.getByRole("link", { name: "Payoffs" }).click();
      await ui.sees("#payoffs-choices", "Maximin");
      await audit("payoffs");
      await ui.page
        .locator("#payoffs-text")
        .fill("Order size;2025;2026\n100;1.200 €;9OO\nProbability;30%;70%");
      await ui.sees("#payoffs-questions .open");
      await audit("a table in doubt");
      assert.deepEqual(faults, []);
    });
  }
}
