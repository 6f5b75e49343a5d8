// Drives the playground in Chromium. The suites share one browser and one server, which are slow to start.

import { after, before, describe } from "node:test";
import { boardTests } from "./boards.js";
import { openPage, startBrowser, startServer } from "./harness.js";
import { labTests } from "./lab.js";
import { pageTests } from "./page.js";
import { proxyTests } from "./proxy.js";

describe("the playground", () => {
  const site = {
    open: (t, hash = "", options = {}) =>
      openPage(t, site.browser, `${site.server.url}/${hash}`, options),
    async openSession(t, body, options) {
      const session = await site.server.call("sessions", {
        engine: { level: 2, seed: 1 },
        ...body,
      });
      const ui = await site.open(t, `#session=${session.id}`, options);
      await ui.sees("#board .target");
      return { ...ui, session };
    },
  };
  before(async () => {
    site.server = await startServer();
    site.browser = await startBrowser();
  });
  after(async () => {
    site.server?.stop();
    await site.browser?.close();
  });

  describe("boards", () => boardTests(site));
  describe("page", () => pageTests(site));
  describe("behind a proxy", () => proxyTests(site));
  describe("tree lab", () => labTests(site));
});
