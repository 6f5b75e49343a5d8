// Plays a whole game through the types that openapi-typescript made from openapi.yaml.
// Usage: node web/client/play.js URL

import assert from "node:assert/strict";
import createClient from "openapi-fetch";

/** @typedef {import("../../target/generated/api.js").components["schemas"]} Schemas */

/** @type {import("openapi-fetch").Client<import("../../target/generated/api.js").paths>} */
const client = createClient({ baseUrl: process.argv[2] });

/**
 * @template T
 * @param {{data?: T, error?: Schemas["Problem"]}} reply
 * @returns {T}
 */
function ok({ data, error }) {
  assert(data, error?.detail);
  return data;
}

/** @type {Schemas["KalahRules"]} */
const rules = { pits: 4, seeds: 3, empty_capture: true };
let session = ok(
  await client.POST("/v1/sessions", { body: { game: "kalah", rules, engine: { level: 3 } } }),
);
const params = { path: { id: session.id } };
assert.equal(session.position.rules.pits, 4);
while (session.position.status.state === "in_progress") {
  const hint = ok(await client.POST("/v1/sessions/{id}/hint", { params }));
  assert(hint.exact && hint.best_move !== null);
  const body = { move: hint.best_move, version: session.version };
  session = ok(await client.POST("/v1/sessions/{id}/moves", { params, body }));
}
const { south, north } = /** @type {Schemas["KalahBoard"]} */ (session.position.board);
console.log(`kalah: ${south.store} to ${north.store}`);

const record = ok(await client.GET("/v1/sessions/{id}/record", { params }));
assert.deepEqual(ok(await client.POST("/v1/sessions", { body: record })).history, session.history);

const picture = await client.POST("/v1/games/{game}/trace/{format}", {
  params: { path: { game: "kalah", format: "svg" } },
  body: { rules, depth: 2 },
  parseAs: "text",
});
assert(ok(picture).startsWith("<svg"));
