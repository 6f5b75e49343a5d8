// Drives the playground in Chromium.

import { describe } from "node:test";
import { accessTests } from "./access.js";
import { backgammonTests, cubeTests } from "./backgammon.js";
import { boardTests } from "./boards.js";
import { goCountingTests } from "./go-counting.js";
import { goTests } from "./go.js";
import { sharedSite } from "./harness.js";
import { keepingTests } from "./keeping.js";
import { labTests } from "./lab.js";
import { pageTests } from "./page.js";
import { payoffTests } from "./payoffs.js";
import { proxyTests } from "./proxy.js";
import { referenceTests } from "./reference.js";
import { reviewTests } from "./review.js";
import { scriptTests } from "./scripts.js";
import { sharingTests } from "./sharing.js";
import { tableTests } from "./tables.js";

describe("the playground", () => {
  const site = sharedSite();
  describe("boards", () => boardTests(site));
  describe("backgammon", () => backgammonTests(site));
  describe("the cube", () => cubeTests(site));
  describe("Go", () => goTests(site));
  describe("the count in Go", () => goCountingTests(site));
  describe("scripts", () => scriptTests(site));
  describe("page", () => pageTests(site));
  describe("keeping games", () => keepingTests(site));
  describe("tables", () => tableTests(site));
  describe("sharing", () => sharingTests(site));
  describe("review", () => reviewTests(site));
  describe("the API reference", () => referenceTests(site));
  describe("behind a proxy", () => proxyTests(site));
  describe("tree lab", () => labTests(site));
  describe("payoff tables", () => payoffTests(site));
  describe("access", () => accessTests(site));
});
