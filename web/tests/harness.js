// Starts the server and Chromium, and gives tests a page to drive.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const BINARY =
  process.env.MINIMAXD_BIN ??
  fileURLToPath(new URL("../../target/debug/minimaxd", import.meta.url));
const PATIENCE_MS = 20_000;

export async function startServer(...flags) {
  const settings = ["--listen", "127.0.0.1:0", "--workers", "1", "--table-mb", "16", ...flags];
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
      const address = /listening on (http:\/\/[\d.:]+)/.exec(line);
      if (address) resolve(address[1]);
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
  return { url, call, stop: () => child.kill() };
}

export function startBrowser() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert.ok(executablePath, "Chromium is not on PATH; install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A page with empty storage. The test fails on an exception in it, or a breach of its policy. */
export async function openPage(t, browser, url, options) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);

  const place = (key) => page.locator(`#board [data-key="${key}"]`);
  return {
    page,
    place,
    label: (key) => place(key).getAttribute("aria-label"),
    text: (selector) => page.locator(selector).textContent(),
    count: (selector) => page.locator(selector).count(),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    sees: (selector, hasText) => page.locator(selector, { hasText }).first().waitFor(),
    /** Does something that changes the session, and waits until the page shows the reply. */
    async change(action) {
      const replied = page.waitForResponse(/\/sessions\/\w+\/(moves|engine-move|undo|resign)$/);
      await action();
      const session = await (await replied).json();
      await page.locator('#return[aria-disabled="false"]').waitFor({ state: "attached" });
      return session;
    },
  };
}
