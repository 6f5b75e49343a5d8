import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { startServer } from "./harness.js";

for (const [program, name] of [
  [process.execPath, "client.js"],
  ["python3", "client.py"],
]) {
  test(`examples/${name} plays a whole game, and reports a refusal`, async (t) => {
    const server = await startServer("--api-keys", "sesame");
    t.after(server.stop);
    const file = fileURLToPath(new URL(`../../examples/${name}`, import.meta.url));
    const run = (MINIMAXD_KEY) =>
      promisify(execFile)(program, [file, server.url], { env: { ...process.env, MINIMAXD_KEY } });
    assert.match((await run("sesame")).stdout, /^X plays column \d\n[^]*\n([XO] wins|a draw)\n$/);
    await assert.rejects(run(""), { code: 1, stderr: /^this server needs a valid API key/ });
  });
}
