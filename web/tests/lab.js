import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { it } from "node:test";

async function run(ui, tree) {
  await ui.page.getByLabel("Tree, as JSON").fill(tree);
  await ui.press("Run");
}

async function runToEnd(ui, tree) {
  const solved = ui.page.waitForResponse(/solve$/);
  await run(ui, JSON.stringify(tree));
  await solved;
  await ui.sees("#request");
  await ui.press("End");
}

/** The narration of every step. */
const story = (ui) =>
  ui.page.locator("#lab").evaluate((lab) => {
    lab.querySelector("#lab-first").click();
    return Array.from({ length: lab.querySelector("#lab-step").max }, () => {
      lab.querySelector("#lab-next").click();
      return lab.querySelector("#lab-story").textContent;
    }).join("\n");
  });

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
    await ui.sees("#lab-story", "29999 is 30000 − 1: MAX wins 1 ply from the root.");
    await ui.sees("#lab-story", "The best move is “cell 2”.");
    await ui.sees("#lab-note", "29997 is a win on the third ply");
  });

  it("opens a position's wide tree at a size that can be read", async (t) => {
    const ui = await site.openSession(t, { game: "chess" });
    await ui.page.getByRole("link", { name: "Tree lab" }).click();
    await ui.choose("#lab-source", "The current position");
    await ui.sees("#lab-sketch", /rnbqkbnr/);
    const pixels = await ui.page
      .locator("#lab-canvas .name")
      .first()
      .evaluate((name) => name.computedStyleMap().get("font-size").value * name.getScreenCTM().a);
    assert.ok(pixels > 9.5, `${pixels}`);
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
    assert.equal(await ui.count("#lab-result:visible, #request:visible"), 0);
    const refused = ui.page.waitForResponse(/solve$/);
    await run(ui, '[{"<i>": 1}]');
    await ui.sees("#problem-detail", (await (await refused).json()).detail);
  });

  it("drops the trace of an edited tree, and an outage's message once it is over", async (t) => {
    const ui = await site.open(t, "#lab");
    await ui.sees("#lab-story", "not begun");
    await ui.page.getByLabel("Tree, as JSON").fill("[41, 42]");
    assert.equal(await ui.count("#lab-result:visible, #request:visible"), 0);
    await ui.page.route(/solve$/, (route) => route.abort());
    await ui.press("Run");
    await ui.sees("#problem-detail", "cannot be reached");
    await ui.page.unrouteAll();
    await ui.press("End");
    await ui.sees("#lab-story", "worth 42");
    assert.equal(await ui.count("#problem:visible"), 0);
  });

  it("remembers a typed tree through an example and a reload", async (t) => {
    const ui = await site.open(t, "#lab");
    const typed = ui.page.getByLabel("Tree, as JSON");
    await typed.fill("[[41, 42], 7]");
    await ui.choose("#lab-root", "MIN");
    await ui.page.reload();
    await ui.press("End");
    await ui.sees("#lab-story", "worth 7");
    await ui.choose("#lab-source", "Three players");
    await ui.sees("#lab-note", "a value for each player");
    await typed.fill("[1, 2]");
    assert.equal(await ui.text("#lab-source :checked"), "An edited example");
    await ui.choose("#lab-source", "Your own tree");
    assert.equal(await typed.inputValue(), "[[41, 42], 7]");
  });

  it("writes values in full, inside their nodes, and takes chance by default", async (t) => {
    const ui = await site.open(t, "#lab");
    await ui.sees("#lab-story", "not begun");
    await runToEnd(ui, ["A", ["B", ["D", 100001], ["E", 123456789.5]], ["C", [-1234567, 0.125]]]);
    await ui.sees("#lab-story", "worth 100001. The best move is “B”.");
    assert.deepEqual(await ui.texts(".node.cut .value"), ["0.125"]);
    const spilt = await ui.page.locator(".node").evaluateAll((nodes) =>
      nodes.flatMap((node) => {
        const [outline, value] = node.children;
        const [{ width }, y] = [
          value.getBBox(),
          value.getAttribute("y") - outline.transform.baseVal[0].matrix.f,
        ];
        return outline.isPointInFill({ x: width / 2, y }) ? [] : [value.textContent];
      }),
    );
    assert.deepEqual(spilt, []);

    await runToEnd(ui, [{ kind: "chance", children: [2, 4, 10] }, 4]);
    await ui.sees("#lab-story", "worth 5.3333…");
  });

  it("tells of negamax's signs, and of more players", async (t) => {
    const ui = await site.open(t, "#lab");
    await ui.sees("#lab-story", "not begun");
    await ui.choose("#lab-algorithm", "negamax");
    await ui.sees("#lab-note", "changes sign");
    assert.match(
      await story(ui),
      /MIN node returns −3\.\nAt the MAX node, the turn has changed, so −3 becomes 3/,
    );
    assert.deepEqual(await ui.texts(".node.min .value"), ["−3", "−2", "−2"]);

    await ui.choose("#lab-source", "Three players");
    await ui.sees("#lab-note", "a value for each player");
    assert.match(await story(ui), /player 2 node returns \(3, 3, 3\)[^]*root is worth \(5, 4, 1\)/);
    await ui.choose("#lab-algorithm", "paranoid");
    await ui.sees("#lab-note", "all the others");
    assert.match(await story(ui), /Cut: [^]*root is worth 2\./);
  });

  it("sets exercises, gives their worksheets, and zooms", async (t) => {
    const ui = await site.open(t, "#lab");
    await ui.choose("#lab-source", "An exercise");
    await ui.page.getByLabel("Levels").fill("4");
    await ui.page.getByLabel("Seed").fill("7");
    await ui.press("Run");
    await ui.page.locator(".node.leaf").nth(80).waitFor({ state: "attached" });
    const { tree } = await site.server.call("trees/generate", { branching: 3, depth: 4, seed: 7 });
    assert.deepEqual(JSON.parse(await ui.page.locator("#lab-tree").inputValue()), tree);
    const worksheet = await ui.download("Download the worksheet");
    const solution = await ui.download("Download the solution");
    assert.ok(worksheet.text.startsWith("<svg") && worksheet.text !== solution.text);
    assert.equal(solution.name, "solution-seed-7.svg");

    await ui.press("End");
    const cuts = await ui.count(".node.cut");
    await ui.choose("#lab-root", "MIN");
    await ui.sees("#lab-story", "not begun");
    await ui.press("End");
    assert.equal(await ui.count(".node.cut"), cuts);

    const hidden = () =>
      ui.page.locator("#lab-canvas").evaluate((it) => it.scrollWidth - it.clientWidth);
    assert.ok((await hidden()) > 0);
    await ui.press("Fit");
    assert.equal(await hidden(), 0);
    await ui.press("Zoom in");
    assert.ok((await hidden()) > 0);
  });
}
