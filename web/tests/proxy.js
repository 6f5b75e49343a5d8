// The pages below a path prefix, which a proxy takes off.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { it } from "node:test";
import { openPage } from "./harness.js";

async function startProxy(t, target) {
  const proxy = createServer((asked, answer) => {
    if (!asked.url.startsWith("/ai/")) return answer.writeHead(404).end();
    const { method, headers, url } = asked;
    const passed = request(target + url.slice("/ai".length), { method, headers }, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode, reply.headers)),
    );
    asked.pipe(passed.on("error", () => answer.destroy()));
    answer.on("close", () => passed.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}/ai/`;
}

export function proxyTests(site) {
  it("plays a move", async (t) => {
    const root = await startProxy(t, site.server.url);
    const { id } = await site.server.call("sessions", { game: "tic-tac-toe" });
    const ui = await openPage(t, site.browser, `${root}#session=${id}`);
    await ui.sees("#board .target");
    assert.equal((await ui.change(() => ui.place(4).click())).history.length, 2);
  });

  for (const path of ["docs", "docs/"]) {
    it(`sends the request that /${path} prefills`, async (t) => {
      const root = await startProxy(t, site.server.url);
      const { page, press } = await openPage(t, site.browser, root + path);
      await page.getByText("Find the best move").click();
      await press("Try it out");
      const replied = page.waitForResponse(`${root}v1/games/tic-tac-toe/best-move`);
      await press("Execute");
      assert.equal((await replied).status(), 200);
    });
  }
}
