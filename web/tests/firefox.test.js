// A tour of the playground in Firefox, with animations on. Playwright cannot drive a stock Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { BOTH_SIDES, findProgram, PATIENCE_MS, SCRIPTS, startServer } from "./harness.js";

test("Firefox plays, resumes, reviews, opens other games and runs the lab", async (t) => {
  const executablePath = findProgram("FIREFOX", "firefox-esr", "firefox");
  const defaultViewport = { width: 1100, height: 900 };
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport,
    timeout: 2 * PATIENCE_MS,
  });
  t.after(() => browser.close());
  const server = await startServer("--games", SCRIPTS);
  t.after(server.stop);
  const [page] = await browser.pages();
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));

  const place = (key) => `#board [data-key="${key}"]`;
  const click = (selector) => page.locator(selector).click();
  const sees = (selector, text = "") =>
    page.waitForFunction(
      (selector, text) => globalThis.document.querySelector(selector)?.textContent.includes(text),
      {},
      selector,
      text,
    );
  const drag = async (from, to) => {
    await page.hover(place(from));
    await page.mouse.down();
    const { x, y } = await (await page.$(place(to))).clickablePoint();
    await page.mouse.move(x, y, { steps: 3 });
    await page.mouse.up();
  };
  const paste = async (text) => {
    await click("#open");
    await page.$eval("#open-text", (field, value) => (field.value = value), text);
    await click("#open-form .primary");
    await sees("#open-dialog:not([open])");
  };

  const { id } = await server.call("sessions", {
    game: "chess",
    moves: "f3 e5",
    engine: BOTH_SIDES,
  });
  await page.goto(`${server.url}/#session=${id}`);
  await sees("#status", "Black played e5.");
  await drag("g2", "g4");
  await sees("#status", "Black to move");
  await click(place("d8"));
  await page.$eval(place("h4"), (square) => square.focus());
  await page.keyboard.press("Enter");
  await sees('#actions[aria-busy="false"]');
  await fetch(`${server.url}/v1/sessions/${id}`, { method: "DELETE" });
  await sees("#problem-detail", "resumed from its record");
  await page.reload();
  await sees("#status", "Black wins by checkmate.");
  await click("#review");
  await sees("#tally", "Accuracy");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await sees("#commentary", "Blunder");
  await sees("#board .arrow.best");

  await paste("(;SZ[9];B[ee];W[cc])");
  await sees("#board.goban .stone.white");
  await paste('{"game": "kalah", "to_move": "south", "board": [1,0,0,0,0,0,22,2,0,3,0,3,0,17]}');
  await click(place("south pit 0"));
  await sees("#status", "South 26, North 22.");
  await paste('{"game": "backgammon", "dice": [3, 1]}');
  await drag("point 24", "point 20");
  await click("#offers .primary");
  await sees("#status", "Black played");
  await page.select("#games", "reversi");
  await click(place("2,3"));
  await sees("#status", "White played");

  await click("#to-lab");
  await click("#lab-last");
  await sees("#lab-story", "The best move is branch 1");
  await click("#to-payoffs");
  await sees("#payoffs-choices", "Maximin");
  assert.deepEqual(faults, []);
});
