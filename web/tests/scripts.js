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

const MARKUP = "<img src=x onerror=alert(1)>";
const withView = (view) =>
  BARE_SCRIPT.replace(/};$/, `view: ${view}, cells: (s, { take }) => [[0, s.left - take]] };`);

/** A last move for each example: its start, the cells to click or drag along, and what then shows. */
const ENDINGS = [
  {
    start: {
      game: "checkers",
      board: {
        board: [1, 0, 0, 0, 0, -1, ...Array(8).fill(0), -1, ...Array(17).fill(0)],
        turn: 0,
        quiet: 0,
        patience: 80,
      },
    },
    drags: [
      ["0,1", "2,3"],
      ["2,3", "4,5"],
    ],
    name: "1x10x19",
    marks: { ".gone": 2, ".last": 3, ".checkered .odd": 32 },
    caption: "Black 1, White 0.",
    status: "Black wins. White has no pieces left.",
  },
  {
    start: { game: "reversi", moves: "e6 f4 e3 f6 g5 d6 e7 f5" },
    click: "4,2",
    name: "c5",
    marks: { ".changed": 5, ".disc.color-black": 13 },
    caption: "Black 13, White 0.",
    status: "Black wins. Neither side can move, at 13 discs to 0.",
  },
  {
    start: {
      game: "ultimate-tic-tac-toe",
      board: {
        marks: [7, 7, 3, ...Array(15).fill(0)],
        won: [3, 0],
        open: 0o774,
        allowed: 4,
        turn: 0,
      },
    },
    click: "0,8",
    name: "i1",
    marks: { ".outline": 9, ".tint.color-blue": 3 },
    caption: "Boards: X 3, O 0.",
    status: "X wins. Three boards are in a row.",
  },
  {
    start: { game: "hex", rules: { size: 2 }, moves: "b1 a1" },
    click: "1,0",
    name: "a2",
    marks: { "path.tile": 4, ".band.color-white": 2, ".last": 1 },
    caption: "Black joins the top to the bottom",
    status: "Black wins. Black has joined top and bottom.",
  },
  {
    start: { game: "nim", rules: { heaps: [0, 3] } },
    click: "1,0",
    name: "3 from heap 2",
    marks: { ".gone .stick": 3 },
    caption: "The last stick wins.",
    status: "First wins. The winner took the last stick.",
  },
  {
    start: {
      game: "ludo",
      rules: { players: 2 },
      board: { tokens: [[53], [-1]], turn: 0, die: 3 },
      seats: { red: "human", yellow: "engine" },
      engine: {},
    },
    drags: [["7,3", "7,6"]],
    name: "53-56",
    marks: { ".last": 2, ".disc.color-yellow": 1, ".die": 1 },
    caption: "Home: red 1, yellow 0.",
    status: "You win! All the winner's tokens are home.",
  },
  {
    start: { game: "pegs", board: { pegs: [1, 1, ...Array(13).fill(0)] }, engine: {} },
    drags: [["0,4", "2,2"]],
    name: "1-4",
    marks: { ".tile": 15, ".gone": 1 },
    caption: "Pegs: 1.",
    status: "You win! Just one peg is left.",
  },
];

export function scriptTests(site) {
  it("plays each example to an ending that says why", async (t) => {
    let ui;
    for (const { start, click, drags = [], name, marks, caption, status } of ENDINGS) {
      const { id } = await site.server.call("sessions", { engine: BOTH_SIDES, ...start });
      // One page serves them all, since opening another is slow.
      if (ui) await ui.page.evaluate(`location.hash = "session=${id}"`);
      ui ??= await site.open(t, `#session=${id}`);
      await ui.sees(`#games:has([value="${start.game}"]:checked)`);
      await ui.change(async () => {
        if (click) await ui.place(click).click();
        for (const [from, to] of drags) await ui.drag(from, to);
      });
      assert.equal(await ui.text("#status"), status);
      assert.equal((await ui.texts("#moves span")).at(-1), name);
      assert.ok((await ui.text("#caption")).includes(caption), start.game);
      for (const [mark, count] of Object.entries(marks)) {
        assert.equal(await ui.count(`#board ${mark}`), count, `${start.game}: ${mark}`);
      }
    }
  });

  it("plays a move by clicks, from the player's side of the board, and slides the piece", async (t) => {
    const ui = await site.openSession(
      t,
      { game: "checkers", engine: BOTH_SIDES },
      { reducedMotion: "no-preference" },
    );
    const [own, other] = await Promise.all(["2,1", "5,0"].map((it) => ui.place(it).boundingBox()));
    assert.ok(own.y > other.y);
    await ui.place("2,1").click();
    assert.equal(await ui.label("2,1"), "9, black disc, selected");
    await ui.place("2,3").click();
    assert.equal(await ui.count("#board .legal"), 2);
    assert.equal(await ui.label("3,2"), "10-14, empty, legal move");
    const slid = ui.page.waitForFunction(
      () => globalThis.document.querySelector("#board").getAnimations({ subtree: true }).length,
    );
    await ui.page.evaluate("new Promise(requestAnimationFrame)");
    await ui.change(() => ui.place("3,2").click());
    await slid;
    assert.equal(await ui.text("#status"), "Black played 10-14. White to move.");
    await ui.press("Hint");
    await ui.sees("#board .arrow.best");
  });

  it("plays a card by dragging it from the hand, and names the others' cards", async (t) => {
    const deck = [..."CDSH"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));
    // Each side has one suit, but for West's ace of clubs.
    [deck[12], deck[13]] = [deck[13], deck[12]];
    const ui = await site.openSession(t, {
      game: "hearts",
      rules: { pass: 0 },
      moves: [deck],
      seats: { south: "human" },
    });
    assert.equal(await ui.count("#board .card.unplayable"), 12);
    assert.equal(await ui.count(".bar select:visible"), 0);
    await ui.change(() => ui.drag("3,0", "0,1"));
    assert.equal(await ui.label("3,0"), "row 3 column 0, 3♣");
    assert.match(await ui.text("#commentary"), /^West played A♣\. North played \w+♠\./);
    await ui.page.reload();
    await ui.sees("#moves", "A♣");
  });

  it("tells whose each move was, who took a trick, and a run of unseen moves once", async (t) => {
    const ludo = await site.openSession(t, { game: "ludo", moves: [2, "pass", 3, "pass", 6] });
    await ludo.sees("#moves", "rolled 3");
    assert.equal(await ludo.count("#moves .swatch.color-green"), 1);
    await ludo.page.locator("#moves button").nth(3).click();
    await ludo.sees("#status", "4. Green passed.");

    const deck = [..."CDSH"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));
    const taken = await site.openSession(t, {
      game: "hearts",
      rules: { pass: 0 },
      moves: [deck, "2C", "2D", "2S", "2H"],
    });
    await taken.sees("#caption", "The trick goes to south. Points: south 1,");
    await taken.sees('.bar[data-side="south"] .taken', "1 taken");

    const passing = await site.openSession(t, { game: "hearts", moves: [deck, "3C", "4C"] });
    await passing.change(() => passing.place("3,1").click());
    assert.equal(
      await passing.text("#commentary"),
      "West moved unseen. North moved unseen. East moved unseen.",
    );
  });

  it("shows the die and a bust, and reviews around luck's moves", async (t) => {
    const bust = await site.openSession(t, {
      game: "pig",
      moves: ["roll", 4, "roll", 1],
      engine: BOTH_SIDES,
    });
    await bust.sees("#status", "Rolled 1. Bust: the pot of 4 is lost. Second to move.");
    assert.equal(await bust.text("#board .loss"), "−4");

    const ui = await site.openSession(t, { game: "pig", dice_seed: 1, rules: { goal: 6 } });
    await ui.change(() => ui.press("roll"));
    assert.equal(await ui.text("#status"), "Rolled 6. Your move.");
    assert.equal(await ui.count("#board .die .pip"), 6);
    await ui.change(() => ui.press("hold"));
    assert.equal(await ui.text("#status"), "You win! 6 points reach the goal of 6.");
    await ui.press("Review");
    await ui.sees("#tally", "Accuracy");
    await ui.press("Previous move");
    await ui.sees("#commentary", "Playing hold");
  });

  it("shows a script with no view, one with texts, and markup as text", async (t) => {
    const folder = await mkdtemp(join(tmpdir(), "scripts-"));
    t.after(() => rm(folder, { recursive: true }));
    await writeFile(join(folder, "sticks.js"), BARE_SCRIPT);
    await writeFile(join(folder, "texts.js"), withView(`(s) => ["|".repeat(s.left) + " "]`));
    const marked = {
      rows: [[{ shape: "card", text: MARKUP, label: MARKUP }]],
      regions: [{ from: [0, 0], text: MARKUP }],
      labels: { rows: [MARKUP] },
      caption: MARKUP,
    };
    await writeFile(join(folder, "markup.js"), withView(`() => (${JSON.stringify(marked)})`));
    const server = await startServer("--games", folder);
    t.after(server.stop);
    const ui = await site.openSession(t, { game: "sticks" }, {}, server);
    assert.equal(JSON.parse(await ui.text("#state")).note, "<b>plain</b>");
    assert.deepEqual(await ui.texts("#offers button"), ["take 1", "take 2", "take 3"]);
    await ui.change(() => ui.press("take 2"));
    assert.match(await ui.text("#status"), /^The engine wins/);
    assert.equal(await ui.count("#state:focus"), 1);

    await ui.choose("#games", "texts");
    await ui.sees("#board .texts");
    assert.equal(await ui.label("0,3"), "row 0 column 3, |, legal move");
    assert.equal(await ui.count("#board .tile"), 5);
    await ui.choose("#games", "markup");
    await ui.sees("#caption", MARKUP);
    assert.deepEqual(await ui.texts("#board text"), Array(4).fill(MARKUP));
    assert.equal(await ui.count("#play img"), 0);
  });
}
