import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { it } from "node:test";

async function run(ui, tree) {
  await ui.page.getByLabel("Tree, as JSON").fill(tree);
  await ui.press("Run");
}

export function labTests(site) {
  it("steps through alpha-beta to its cut, and back", async (t) => {
    const ui = await site.open(t, "#lab");
    await ui.sees("#lab-story", "not begun");
    const told = [];
    while (!told.at(-1)?.startsWith("Cut") && told.length < 20) {
      await ui.press("Step");
      told.push(await ui.text("#lab-story"));
    }
    assert.ok(told.includes("At the MAX node, α rises to 3."));
    assert.match(told.at(-1), /^Cut: α = 3 and β = 2.* 2 branches/);
    assert.deepEqual(await ui.page.locator(".node.cut .value").allTextContents(), ["4", "6"]);
    await ui.press("Back");
    assert.equal(await ui.count(".node.cut"), 0);
    await ui.press("End");
    await ui.sees("#lab-story", /worth 3\..* 7 leaves/);

    await ui.page.getByLabel("Algorithm").selectOption("minimax");
    await ui.sees("#lab-story", "not begun");
    await ui.press("End");
    await ui.sees("#lab-story", /worth 3\..* 9 leaves/);
  });

  it("traces the current position", async (t) => {
    const ui = await site.openSession(t, {
      game: "tic-tac-toe",
      board: ["XX.", "OO.", "..."],
      to_move: "X",
    });
    await ui.page.getByRole("link", { name: "Tree lab" }).click();
    await ui.page.locator("#lab-source").selectOption("The current position");
    await ui.sees("#lab-sketch", "XX.");
    await ui.press("End");
    await ui.sees("#lab-story", "worth 29999");
  });

  it("keeps text as text, in the picture and in the curl command", async (t) => {
    const ui = await site.open(t, "#lab");
    await ui.sees("#lab-story", "not begun");
    const tree = [{ name: `<b>it's</b> "$HOME"`, value: 1 }, 2];
    await run(ui, JSON.stringify(tree));
    await ui.sees("#lab-canvas .name", tree[0].name);
    // The shell reads the command, and this `curl` prints the body that it is given.
    const script = `curl() { printf %s "$3"; }; ${await ui.text("#curl")}`;
    assert.deepEqual(JSON.parse(execFileSync("sh", ["-c", script])).tree, tree);

    await run(ui, "[1, 2");
    await ui.sees("#problem-detail", "not JSON");
    const refused = ui.page.waitForResponse(/solve$/);
    await run(ui, '[{"<i>": 1}]');
    await ui.sees("#problem-detail", (await (await refused).json()).detail);
  });
}
