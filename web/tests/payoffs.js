import assert from "node:assert/strict";
import { it } from "node:test";
import { payoffsOf, readTable } from "../public/js/lab/reading.js";

/**
 * Reads a table, and fails unless it asks about just these topics.
 * @param {string} text
 * @param {Record<string, boolean>} [replies] by topic
 */
function read(text, replies = {}) {
  const answers = {};
  const asked = new Set();
  const open = () => readTable(text, answers).questions.find((it) => it.answer === undefined);
  for (let question = open(); question; question = open()) {
    assert.equal(payoffsOf(readTable(text, answers)), undefined);
    asked.add(question.topic);
    answers[question.key] = replies[question.topic] ?? false;
  }
  assert.deepEqual([...asked], Object.keys(replies), text);
  return payoffsOf(readTable(text, answers));
}

export function payoffTests(site) {
  it("reads tables as spreadsheets write them", () => {
    const named = {
      options: ["a b", "c"],
      states: ["2025", "2026"],
      payoffs: [
        [1200, -3],
        [0.5, 4],
      ],
    };
    for (const text of [
      "\t2025\t2026\r\na b\t$1,200\t(3)\r\nc\t50%\t4\r\n\t\t\r\n",
      ',2025,2026\n"a b","1,200",−3\nc,.5,4',
      ";2025;2026;\na b;1.200 €;-3;\nc;0,5;4;",
      '2025 2026\n"a b"   1200 -3 \nc 0.5 4',
      '2025 2026\n"a b" $1,200 -$3\nc $0.50 $4',
      '2025 2026\n"a b" 1200 -3\nc 0,5 4',
      "| | 2025 | 2026 |\n|---|--:|--:|\n| a b | 1 200 | -3 |\n| c | 0.5 | 4 |",
    ]) {
      assert.deepEqual(read(text), named, text);
    }
    for (const [text, payoffs] of [
      ["1 2\n3 4", "[[1,2],[3,4]]"],
      ["1 2; 3 4", "[[1,2],[3,4]]"],
      ["low high\n100 1 2\n200 3 4", "[[1,2],[3,4]]"],
      ["\tgood\taverage\tpoor\na\t0.125\t1.250\t0", "[[0.125,1.25,0]]"],
      ["0.5 0.5\n0.2 0.8", "[[0.5,0.5],[0.2,0.8]]"],
      ["Profit\t\t\n\tx\ty\na\t $-   \t $(3.00)", "[[0,-3]]"],
      ["Profit\t\t\n\t2025\t2026\na\t5\t6", "[[5,6]]"],
      ["2025 profit\nin euros\n\tDemand\t\n\t10\t20\na\t5\t6", "[[5,6]]"],
      ["Order size\tDemand\t\n\t100\t200\n100\t5\t6\n200\t3\t9", "[[5,6],[3,9]]"],
      ["Profit\nx y\na 5 6", "[[5,6]]"],
    ]) {
      assert.equal(JSON.stringify(read(text).payoffs), payoffs, text);
    }
    assert.throws(() => read("\tx\na\t(3, 3)"), /“\(3, 3\)”, which is not a number/);
    assert.throws(() => read("\tx\ty\na\t1\t"), /for a under y is empty/);
    assert.throws(() => read("1 2\n3 4 5"), /option 1 under state 3 is empty/);
    assert.throws(() => read("1.5 2\n3 4,5"), /“4,5”, which is not a number with a decimal point/);
    assert.throws(() => read("1 2\n".repeat(50_000)), /too large/);
  });

  it("asks what the cells do not settle", () => {
    for (const [text, replies, payoffs] of [
      ["Order size,low,high\n100,5,6\n200,3,9\n300,1,12", { labels: true }, "5,6 3,9 1,12"],
      ["low,high\n5,6\n3,9", { labels: false }, "5,6 3,9"],
      ["100 5 6\n200 3 9\n300 1 12", { labels: true }, "5,6 3,9 1,12"],
      ["300 5 6\n200 3 9\n100 4 12", { labels: true }, "5,6 3,9 4,12"],
      ["Profit\nPlan,2025,2026\na,5,6\nb,3,9", { header: true }, "5,6 3,9"],
      [",low,high\n,100,200\na,5,6", { row: true }, "5,6"],
      [",x,y,\na,5,6,11\nb,3,9,12", { column: true }, "5,6 3,9"],
      [",x,y\na,5,6\nPrior probability,1/3,2/3", { row: true }, "5,6"],
      ["Plan,2025,2026\na,5,6\nb,3,9", { header: true }, "5,6 3,9"],
      ["2025 2026\n5 6\n3 9", { header: true }, "5,6 3,9"],
      ["plan 1,10,20\nplan 2,5,6", { header: false }, "10,20 5,6"],
      ["Order\t10\t20\n10\t50\t50\n20\t30\t100", { header: true, labels: true }, "50,50 30,100"],
      [";x;y\na;1.200 €;900 €", { comma: true }, "1200,900"],
      [";x;y\na;1.200 €;900 €\nProbability;0.3;0.7", { comma: true, row: true }, "1200,900"],
      ["\tx\ty\na\t1,200\t900", { comma: false }, "1200,900"],
      [",x,y\na,5,6\nProbability,30,70", { row: true }, "5,6"],
      [",x,y\nWahrscheinlichkeit,30%,70%\na,5,6", { row: true }, "5,6"],
      [",x,y\na,5,6\nhedge,0.5,0.5", { row: false }, "5,6 0.5,0.5"],
      [",a,b,p\nx,5,6,0.3\ny,3,9,0.7", { column: true }, "5,6 3,9"],
      [",x,y,Min,Max\na,5,6,5,6\nb,3,9,3,9", { column: true }, "5,6 3,9"],
      [",x,y\na,5,6\nb,3,9\nSumme,8,15", { row: true }, "5,6 3,9"],
    ]) {
      assert.equal(read(text, replies).payoffs.join(" "), payoffs, text);
    }
    for (const [text, replies, fault] of [
      ["10 2O 5\n4 5 6", { header: false }, /“2O”/],
      ["a,l0,20\nb,4,5", { header: false }, /“l0”/],
      ["10 5\n2O 6", { labels: false }, /“2O”/],
      ["a 1\nb 2 3\nc 4 5", { header: false }, /for a under state 2 is empty/],
    ]) {
      assert.throws(() => read(text, replies), fault, text);
    }
  });

  it("shows its reading, and answers only the table on show, once it is settled", async (t) => {
    const ui = await site.open(t, "#payoffs");
    const table = ui.page.locator("#payoffs-text");
    const answer = (group, name) =>
      ui.page.getByRole("group", { name: group }).getByRole("button", { name }).click();
    await ui.sees("#payoffs-choices", "cash");
    await table.fill("Order size;low;high\n100;1.200 €;900 €\n200;800 €;2.000 €");
    assert.equal(await ui.count("#payoffs-result:visible, #request:visible"), 0);
    await ui.press("Solve");
    assert.equal(await ui.count("#payoffs-questions .open :focus"), 1);
    await ui.page.keyboard.press("Enter");
    assert.equal(await ui.text("#payoffs-questions [aria-pressed=true]:focus"), "Names");
    assert.equal(await ui.count("#payoffs-result:visible"), 0);
    await answer("1.200 €", "1200");
    await ui.page.reload();
    await ui.sees("#payoffs-choices", "Maximin");
    assert.deepEqual(await ui.texts("#payoffs-cells td"), ["", "1200", "900", "800", "2000"]);
    assert.deepEqual((await ui.texts("#payoffs-choices td")).slice(0, 4), [
      "100",
      "900",
      "200",
      "2000",
    ]);
    await answer("first column", "Payoffs");
    await ui.sees("#payoffs-choices", "option 2");

    await table.fill("Price;low;high\n5;1.500;9\n6;8;2");
    assert.equal(await ui.count("#payoffs-questions .open"), 2);
    await table.fill(",x,y\na,1,2000");
    await ui.page.getByText("Info-gap", { exact: true }).click();
    await ui.page.getByLabel("Requirement").fill("1.100");
    await ui.sees("#payoffs-questions .open", "1.100");
  });

  it("takes an outage's message away when the server is back", async (t) => {
    const ui = await site.open(t, "#payoffs");
    await ui.sees("#payoffs-choices", "cash");
    await ui.page.route(/solve$/, (route) => route.abort());
    await ui.press("Solve");
    await ui.sees("#problem-detail", "cannot be reached");
    assert.equal(await ui.count("#payoffs-result:visible"), 0);
    await ui.page.unrouteAll();
    await ui.sees("#payoffs-choices", "cash");
    assert.equal(await ui.count("#problem:visible"), 0);
  });

  it("solves a pasted table, remembers it, and hides it behind an error", async (t) => {
    const ui = await site.open(t, "#payoffs");
    const table = ui.page.locator("#payoffs-text");
    await table.fill("Wall\tcalm\tflood\n<i>low\t2\t30\nhigh\t8\t9\n");
    await ui.page.getByText("Info-gap", { exact: true }).click();
    await ui.page.getByLabel("distance").fill("0, 3");
    await ui.page.getByLabel("Requirement").fill("10");
    await ui.choose("#payoffs-kind", "losses");
    await ui.page.reload();
    await ui.sees("#payoffs-choices", "<i>low");
    const choices = await ui.texts("#payoffs-choices td");
    assert.deepEqual(choices.slice(0, 4), ["high", "9", "<i>low", "2"]);
    assert.deepEqual(choices.slice(-4), ["high", "3", "1 × high", "9"]);
    await ui.page.locator("#payoffs-picture").evaluate((image) => image.decode());

    await table.fill("\tcalm\nlow\tn/a");
    await ui.press("Solve");
    await ui.sees("#problem-detail", "low under calm is “n/a”");
    assert.equal(await ui.count("#payoffs-result:visible"), 0);
  });
}
