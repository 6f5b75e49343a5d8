import assert from "node:assert/strict";
import { it } from "node:test";
import { readPasted } from "../public/js/play/pasted.js";
import { BOTH_SIDES } from "./harness.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:-1:52:0:0:0:0:10";

async function shared(ui, format) {
  await ui.press("Share");
  await ui.choose("#share-format", format);
  await ui.sees("#share-text", /./);
  const file = await ui.download("Download");
  await ui.press("Close");
  return file;
}

export function sharingTests(site) {
  it("tells pasted text by its looks", () => {
    for (const [text, game, field] of [
      ['\uFEFF[Event "Club"]\r\n\r\n1. e4', "chess", "pgn"],
      ["1.e4 e5 {a (;C[comment])}", "chess", "pgn"],
      ["1. e4 {not 8/8/8/8/8/k7/8/K7} e5", "chess", "pgn"],
      ["8/8/8/8/8/k7/8/K7 w", "chess", "board"],
      ["From a friend:\n( ;GM[1];B[ee])", "go", "sgf"],
      [`${XGID}\n\nX:Player 1   O:Player 2`, "backgammon", "board"],
      ["4HPwATDgc/ABMA:cAkAAAAAAAAE", "backgammon", "board"],
      ['; [Site "Club"]\n Game 1\n  1) 31: 8/5 6/5', "backgammon", "mat"],
      [XGID.replace("XGID", "xgid"), "backgammon", "board"],
      ["4453", "connect-four", "sequence"],
      ["4 4 5", "connect-four", "sequence"],
      ["3 0 4", "connect-four", "moves"],
      ['["...", "X.."]', "connect-four", "board"],
    ]) {
      const [reading] = readPasted(text, { game: "connect-four", sides: ["X", "O"], rules: {} });
      assert.ok(reading.game === game && field in reading, text);
    }
  });

  it("opens text as it comes from a chat, a mail or an address bar", async (t) => {
    const ui = await site.openSession(t, { game: "tic-tac-toe", moves: [4], engine: BOTH_SIDES });
    await ui.press("Share");
    await ui.sees("#share-link", "#position=");
    const link = await ui.text("#share-link");
    await ui.press("Close");
    const ending = "4k3/8/8/8/8/8/4P3/4K3";
    for (const [text, key, label] of [
      ["X O .\n. . .\n. . .", 1, "cell 1, O"],
      [link, 1, "cell 1, empty"],
      ["e4 e5 Nf3", "f3", "f3, white knight"],
      ['My game of 3 May:\n```pgn\n[Event "Club"]\n\n1. d4\n```', "d4", "d4, white pawn"],
      ["Look at this\n> 1. ♘c3 d5", "c3", "c3, white knight"],
      [ending, "d1", "d1, empty"],
      [`https://chess.example/analysis/${ending}_b_-_-_0_1?color=black`, "e2", "e2, white pawn"],
      [
        `https://chess.example/?fen=${encodeURIComponent(`${ending} w - - 0 1`)}`,
        "d2",
        "d2, empty",
      ],
      ["GNUBGID 4HPwATDgc/ABMA:cAkAAAAAAAAE", "point 1", "point 1, 2 black"],
      ["{“game”: “gomoku”}", "h8", "h8, empty"],
      ["1. h8 i9 2. h9", "i9", "i9, white"],
      ["(;SZ[19];B[dd])", "D16", "D16, black"],
      ["Q16 D4", "D4", "D4, white"],
    ]) {
      await ui.paste(text);
      assert.equal(await ui.label(key), label, text);
    }
  });

  it("opens a FEN as Chess960 if it or the table says so", async (t) => {
    const ui = await site.openSession(t, { game: "chess" });
    for (const [fen, rules] of [
      ["rk5r/8/8/8/8/8/8/RK5R w HAha - 0 1", "Chess960"],
      ["rk5r/8/8/8/8/8/8/RK5R w KQkq - 0 1", "Chess960"],
      ["1. e4", "Standard"],
      ["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "Standard"],
      ["bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1", "Chess960"],
    ]) {
      await ui.paste(fen);
      assert.deepEqual(await ui.offered("#variant"), [rules], fen);
    }
  });

  it("opens each format, and gives it back", async (t) => {
    const ui = await site.open(t, "", CLIPBOARD);
    await ui.sees("#status", "Your move");
    await ui.paste("1. e4 e5 2. Nf3");
    await ui.sees("#status", "White played Nf3. Your move.");
    const pgn = await shared(ui, "PGN");
    assert.match(`${pgn.name} ${pgn.text}`, /^chess\.pgn [^]*1\. e4 e5 2\. Nf3/);
    const record = await shared(ui, "Record");
    await ui.press("Share");
    await ui.choose("#share-format", "FEN");
    await ui.page.locator("#share-copy").click();
    await ui.sees("#share-copy", "Copied");
    assert.match(await ui.page.evaluate("navigator.clipboard.readText()"), /^rnbq.* b KQkq - 1 2$/);
    await ui.press("Close");

    await ui.paste("(;GM[1]SZ[13]KM[375];B[dd])");
    await ui.sees("#problem-detail", "komi");
    assert.equal(await ui.label("D10"), "D10, black");
    assert.match((await shared(ui, "SGF")).text, /SZ\[13\][^]*B\[dd\]/);

    await ui.paste(XGID);
    assert.equal(await ui.text("#status"), "Your move, as Black, with 5 and 2.");
    assert.equal((await shared(ui, "XGID")).text, XGID);

    await ui.press("Open");
    const file = {
      name: "chess.json",
      mimeType: "application/json",
      buffer: Buffer.from(`\uFEFF${record.text}`, "utf16le"),
    };
    await ui.page.locator("#open-file").setInputFiles(file);
    await ui.page.waitForFunction(() =>
      globalThis.document.getElementById("open-text").value.includes("history"),
    );
    await ui.press("Start from it");
    await ui.sees("#status", "White played Nf3. Your move.");
  });

  it("writes cubeless backgammon as the server reads it", async (t) => {
    const moves = ["62: 24/18 13/11", "61: 13/7 8/7", "42: bar/21 13/11"];
    const ui = await site.openSession(t, {
      game: "backgammon",
      to_move: "black",
      moves,
      engine: BOTH_SIDES,
    });
    for (const [format, field] of [
      ["Match file", "mat"],
      ["XGID", "board"],
    ]) {
      const { text } = await shared(ui, format);
      const { board, to_move } = await site.server.call("games/backgammon/position", {
        [field]: text,
      });
      assert.deepEqual([board, to_move], [ui.session.position.board, "white"]);
    }
  });

  it("keeps the players, date and result of a PGN or an SGF, until play goes on", async (t) => {
    const ui = await site.openSession(t, { game: "chess" });
    const tags = ['[Date "2020.01.02"]', String.raw`[White "Ann \"$&\" <b>"]`, '[Black "Bob"]'];
    await ui.paste(`${tags.join("\n")}\n\n1. e4 e5 1/2-1/2`);
    await ui.page.reload();
    await ui.sees("#status", "As recorded, a draw (1/2-1/2).");
    assert.deepEqual(await ui.texts(".occupant"), ["Bob", 'Ann "$&" <b>']);
    const { text } = await shared(ui, "PGN");
    for (const part of [...tags, '[Result "1/2-1/2"]', "e5 1/2-1/2"])
      assert.ok(text.includes(part), part);
    assert.deepEqual(await ui.offered("#seats"), ["You", "Engine 2"]);
    await ui.change(() => ui.drag("g1", "f3"));
    assert.match((await shared(ui, "PGN")).text, /Date "\d{4}\.\d\d\.\d\d"[^]*Nf3 \*/);

    await ui.paste("(;SZ[9]PB[Cy]PW[Di]DT[2021-03-04]RE[W+R];B[ee];W[cc])");
    await ui.sees("#status", "As recorded, Di won (W+R).");
    assert.match((await shared(ui, "SGF")).text, /RE\[W\+R\]DT\[2021-03-04\]PB\[Cy\]PW\[Di\]/);
  });

  it("keeps the game and the text when a paste is refused", async (t) => {
    const ui = await site.openSession(t, { game: "tic-tac-toe", moves: [4], engine: BOTH_SIDES });
    await ui.press("Open");
    await ui.page.locator("#open-text").fill("1. e4 e5 2. Ke3");
    await ui.press("Start from it");
    await ui.sees("#open-problem", /^read as chess: .*Ke3/);
    assert.equal(await ui.page.locator("#open-text").inputValue(), "1. e4 e5 2. Ke3");
    await ui.page.locator("#open-text").fill("https://chess.example/q7ZvsdUF");
    await ui.press("Start from it");
    await ui.sees("#open-problem", "this link holds no position");
    assert.equal(await ui.label(4), "cell 4, X");
  });

  it("shares a position by a link that holds no session", async (t) => {
    const ui = await site.openSession(t, {
      game: "nim",
      moves: [{ heap: 2, take: 4 }],
      engine: BOTH_SIDES,
    });
    await ui.press("Share");
    await ui.sees("#share-link", "#position=");
    const { hash } = new URL(await ui.text("#share-link"));
    const friend = await site.open(t, hash);
    await friend.sees("#status", "Your move, as Second.");
    assert.equal(await friend.count("#board .target"), 8);
    assert.notEqual((await friend.change(() => friend.place("0,0").click())).id, ui.session.id);

    const unlucky = await site.open(t, hash.slice(0, -9));
    await unlucky.sees("#problem-detail", "cut short");
    await unlucky.sees("#status", "Your move");
  });
}
