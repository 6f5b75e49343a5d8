// A server whose Redis a test can stop and start again.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { startServer } from "./harness.js";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

export async function startServerWithRedis(t) {
  const [port, folder] = [await freePort(), await mkdtemp(join(tmpdir(), "redis-"))];
  const flags = ["--bind", "127.0.0.1", "--port", `${port}`, "--dir", folder, "--save", "3600 1"];
  let child, closed;
  const redis = {
    async start() {
      child = spawn("redis-server", flags, { stdio: ["ignore", "pipe", "inherit"] });
      closed = once(child, "close");
      for await (const line of createInterface(child.stdout)) {
        if (line.includes("Ready to accept")) break;
      }
      child.stdout.resume();
    },
    /** Only SIGTERM leaves a snapshot. */
    stop: (signal) => (child.kill(signal), closed),
  };
  t.after(() => redis.stop("SIGKILL").finally(() => rm(folder, { recursive: true })));
  await redis.start();
  const server = await startServer("--redis-url", `redis://127.0.0.1:${port}`);
  t.after(server.stop);
  return { server, redis };
}
