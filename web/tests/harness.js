// Starts the server and Chromium, and gives tests a page to drive.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const BINARY =
  process.env.MINIMAXD_BIN ??
  fileURLToPath(new URL("../../target/debug/minimaxd", import.meta.url));
export const SCRIPTS = fileURLToPath(new URL("../../examples/games", import.meta.url));
export const PATIENCE_MS = 30_000;

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
export const BOTH_SIDES = { plays: "none" };

export const startServer = (...flags) => startServerAt("127.0.0.1:0", ...flags);

export async function startServerAt(address, ...flags) {
  const settings = ["--listen", address, "--workers", "1", "--table-mb", "16", ...flags];
  // A developer's own MINIMAXD_* settings would change what is tested.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !name.startsWith("MINIMAXD_")),
  );
  const child = spawn(BINARY, settings, { env, stdio: ["ignore", "ignore", "pipe"] });
  const url = await new Promise((resolve, reject) => {
    let log = "";
    child.on("error", () =>
      reject(new Error(`cannot run ${BINARY}; build it, or set MINIMAXD_BIN`)),
    );
    child.on("close", () => reject(new Error(`the server stopped:\n${log}`)));
    createInterface(child.stderr).on("line", (line) => {
      log += `${line}\n`;
      const found = /listening on (http:\/\/[\d.:]+)/.exec(line);
      if (found) resolve(found[1]);
    });
  });
  const call = async (path, body) => {
    const response = await fetch(
      `${url}/v1/${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const reply = await response.json();
    assert.ok(response.ok, reply.detail);
    return reply;
  };
  const closed = once(child, "close");
  const stop = async () => {
    child.kill();
    await closed;
  };
  return { url, call, stop };
}

export function findProgram(variable, ...names) {
  const folders = process.env.PATH.split(delimiter);
  const candidates = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? candidates.find(existsSync);
  assert.ok(path, `${names[0]} is not on PATH; install it, or set ${variable}`);
  return path;
}

export const startBrowser = () =>
  chromium.launch({
    executablePath: findProgram("CHROMIUM", "chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-gpu", "--disable-quic"],
  });

/** One browser and one server for the suite that calls it, since both are slow to start. */
export function sharedSite() {
  const site = {
    open: (t, hash = "", options = {}) =>
      openPage(t, site.browser, `${site.server.url}/${hash}`, options),
    async openSession(t, body, options, server = site.server) {
      const session = await server.call("sessions", { engine: { level: 2, seed: 1 }, ...body });
      const ui = await openPage(t, site.browser, `${server.url}/#session=${session.id}`, options);
      await ui.sees(".bar");
      return { ...ui, session };
    },
  };
  before(async () => {
    site.server = await startServer("--games", SCRIPTS);
    site.browser = await startBrowser();
  });
  after(async () => {
    await site.browser?.close();
    await site.server?.stop();
  });
  return site;
}

/** A page with empty storage. The test fails on an exception in it, or a breach of its policy. */
export async function openPage(t, browser, url, options) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return openTab(context, url, faults);
}

async function openTab(context, url, faults) {
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    if (/Content.Security.Policy/.test(message.text())) faults.push(message.text());
  });
  await page.goto(url);

  const place = (key) => page.locator(`#board [data-key="${key}"]`);
  const button = (name) => page.getByRole("button", { name, exact: true });
  return {
    page,
    place,
    button,
    label: (key) => place(key).getAttribute("aria-label"),
    text: (selector) => page.locator(selector).textContent(),
    texts: (selector) => page.locator(selector).allTextContents(),
    count: (selector) => page.locator(selector).count(),
    press: (name) => button(name).click(),
    choose: (selector, label) => page.locator(selector).selectOption({ label }),
    sees: (selector, hasText) => page.locator(selector, { hasText }).first().waitFor(),
    /** Another tab of the same browser. */
    openTab: (address = url.split("#")[0]) => openTab(context, address, faults),
    /** Does something that changes the session, and waits until the page shows the reply. */
    async change(action) {
      const replied = page.waitForResponse(
        (response) =>
          response.request().method() === "PATCH" ||
          /\/sessions\/\w+\/(moves|engine-move|undo|resign)$/.test(response.url()),
      );
      await action();
      const session = await (await replied).json();
      await page.locator('#actions[aria-busy="false"]').waitFor();
      return session;
    },
    async drag(from, to) {
      await place(from).hover();
      await page.mouse.down();
      const box = await place(to).boundingBox();
      await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 3 });
      await page.mouse.up();
    },
    /** Gives a side's seat to "You", or to the engine at a level. */
    seat: (side, player) =>
      page.getByLabel(`Who plays ${side}`).selectOption(String(player).toLowerCase()),
    /** Starts a game from the dialog, with the options given by their menus' labels. */
    async newGame(options = {}) {
      await button("New game").click();
      const dialog = page.locator("#new-dialog");
      for (const [name, label] of Object.entries(options)) {
        await dialog.getByRole("combobox", { name, exact: true }).selectOption({ label });
      }
      await button("Start a new game").click();
      await dialog.waitFor({ state: "hidden" });
    },
    /** What the New game dialog offers at first. */
    async offered(selector) {
      await button("New game").click();
      const chosen = await page.locator(`${selector} :checked`).allTextContents();
      await page.keyboard.press("Escape");
      return chosen;
    },
    async resign() {
      await button("Resign").click();
      await button("Give up").click();
    },
    unfold: (selector) => page.locator(`${selector} > summary`).click(),
    /** Presses a button, and returns the file that it gives. */
    async download(name) {
      const [file] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
      return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
    },
    async paste(text) {
      await button("Open").click();
      await page.locator("#open-text").fill(text);
      await button("Start from it").click();
      await page.locator("#open-dialog").waitFor({ state: "hidden" });
    },
  };
}
