import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { it } from "node:test";
import { BOTH_SIDES, startServer } from "./harness.js";

const BARE_SCRIPT = `export default {
  sides: ["first", "second"],
  start: () => ({ left: 4, turn: 0, note: "<b>plain</b>" }),
  toMove: (s) => s.turn,
  moves: (s) => [1, 2, 3].filter((n) => n <= s.left).map((take) => ({ take })),
  play: (s, { take }) => ({ ...s, left: s.left - take, turn: 1 - s.turn }),
  result: (s) => (s.left > 0 ? null : s.turn === 1 ? 1 : -1),
};`;

export function scriptTests(site) {
  it("plays a grid by its cells, with a jump of several clicks", async (t) => {
    const ui = await site.openSession(t, { game: "checkers", engine: BOTH_SIDES });
    await ui.place("2,1").click();
    assert.equal(await ui.label("2,1"), "row 2 column 1, b, selected");
    await ui.place("2,3").click();
    assert.equal(await ui.count("#board .legal"), 2);
    await ui.change(() => ui.place("3,2").click());
    assert.equal(await ui.text("#status"), "Black played 10-14. White to move.");
    assert.equal(await ui.count("#board .last"), 2);
    await ui.press("Hint");
    await ui.sees("#board .arrow.best");
  });

  it("plays luck's moves, and reviews around them", async (t) => {
    const ui = await site.openSession(t, { game: "pig", dice_seed: 1, rules: { goal: 6 } });
    await ui.change(() => ui.press("roll"));
    assert.equal(await ui.text("#status"), "Luck gave 6. Your move.");
    await ui.change(() => ui.press("hold"));
    await ui.press("Review");
    await ui.sees("#tally", "Accuracy");
    await ui.press("Previous move");
    await ui.sees("#commentary", "Playing hold");
  });

  it("shows the state and the moves of a script with no view", async (t) => {
    const folder = await mkdtemp(join(tmpdir(), "scripts-"));
    t.after(() => rm(folder, { recursive: true }));
    await writeFile(join(folder, "sticks.js"), BARE_SCRIPT);
    const server = await startServer("--games", folder);
    t.after(server.stop);
    const ui = await site.openSession(t, { game: "sticks" }, {}, server);
    assert.equal(JSON.parse(await ui.text("#state")).note, "<b>plain</b>");
    assert.deepEqual(await ui.texts("#offers button"), ["take 1", "take 2", "take 3"]);
    await ui.change(() => ui.press("take 2"));
    assert.match(await ui.text("#status"), /^The engine wins/);
    assert.equal(await ui.count("#state:focus"), 1);
  });
}
