//! Scripts as people write JavaScript: a console, imports, reloading, names, and estimates in any units.

use std::time::Duration;

use serde_json::json;

use super::command_line::run;
use super::{Folder, examples, serving, sticks};
use crate::support::{Client, assert_says, path_of};

fn write(folder: &Folder, file: &str, text: &str) {
    let path = folder.0.join(file);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
}

#[test]
fn the_console_prints_and_a_flood_is_cut_down() {
    let folder = Folder::with(
        "mine",
        &sticks(
            "toMove(s) { console.assert(s); console.log('at', s, [NaN, new Set([1])]); return s.turn; },",
        ),
    );
    let (passed, report) = run(folder.path(), &["check", "mine.js"], "");
    assert!(
        passed && report.contains(r#"mine.js: at {"left":21,"turn":0} ["<NaN>",{"Set":[1]}]"#),
        "{report}"
    );
    assert!(report.lines().count() < 1000);
}

#[tokio::test]
async fn structured_clone_copies_deeply() {
    let client = serving(&sticks(
        "start: () => ({ left: 5, turn: 0, log: [[]] }),
         play(s, n) { s = structuredClone(s); s.log[0].push(structuredClone(new Set([n])).size); s.left -= n; s.turn ^= 1; return s; },",
    ));
    assert_eq!(
        client.position("mine", json!({"moves": [2, 1]})).await["board"],
        json!({"left": 2, "turn": 0, "log": [[1, 1]]})
    );
}

#[tokio::test]
async fn a_script_imports_helpers_which_are_no_games_and_errors_name_their_lines() {
    let folder = Folder::with(
        "mine",
        &format!("import {{ legal }} from './lib/legal.js';\n{}", sticks("moves: legal,")),
    );
    let legal = "import most from '../most.js';\nexport function legal(s) {\n  if (s.left === 7) s.no.such;\n  return [most];\n}";
    write(&folder, "lib/legal.js", legal);
    write(&folder, "most.js", "export default 2;");
    write(&folder, "spare.js", "export const unused = 1;");
    let client = Client::with(&["--games", folder.path()]);
    assert_eq!(client.position("mine", json!({})).await["legal_moves"], json!([2]));
    client.get("/v1/games/most").await.problem(404, "unknown_game");
    let failure = client.ask("mine", "position", json!({"rules": {"sticks": 7}})).await;
    assert_says(&failure.problem(422, "script_failed"), "lib/legal.js:3: moves threw");
}

#[test]
fn what_cannot_be_imported_is_named() {
    for (specifier, said) in [
        ("../other.js", "outside the games' folder"),
        ("node:fs", "only files of its folder"),
        ("./missing.js", "mine.js cannot import ./missing.js"),
        ("./rules.ts", "npx esbuild"),
    ] {
        let folder = Folder::with("mine", &format!("import {specifier:?};\n{}", sticks("")));
        let (passed, report) = run(folder.path(), &["check", "mine.js"], "");
        assert!(!passed && report.contains(said), "{report}");
    }
}

#[tokio::test]
async fn watch_reloads_a_script_and_keeps_the_last_good_one_and_its_sessions() {
    let folder = Folder::with("mine", &sticks(""));
    let client = Client::with(&["--games", folder.path(), "--watch"]);
    let session = client.start(json!({"game": "mine"})).await;
    write(&folder, "mine.js", &sticks("moves: () => [1],"));
    while client.get(&path_of(&session)).await.ok()["legal_moves"] != json!([1]) {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    write(&folder, "mine.js", "export default {");
    write(&folder, "other.js", &sticks(""));
    while client.get("/v1/games/other").await.status != 200 {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    assert_eq!(client.play(&session, 1).await["position"]["board"]["left"], 19);
}

#[tokio::test]
async fn the_examples_read_and_write_their_usual_notation() {
    let client = examples();
    for (game, moves, answer) in [
        ("checkers", "1. 11-15 22-18 2. 15x22", "25x18"),
        ("reversi", "f5 D6 c3", "d3"),
        ("reversi", "F5d6c3", "d3"),
        ("hex", "e5 d6", "a1"),
    ] {
        let position = client.position(game, json!({"moves": moves})).await;
        assert_eq!(position["legal_move_details"][0]["name"], answer);
    }
    assert_says(
        &client
            .ask("reversi", "position", json!({"moves": "a1"}))
            .await
            .problem(422, "illegal_move"),
        "d3, c4",
    );
}

#[tokio::test]
async fn repetition_can_be_turned_off() {
    for (more, state) in [("", "drawn"), ("repetition: false,", "in_progress")] {
        let client = serving(&sticks(&format!("moves: () => [0, 1], {more}")));
        assert_eq!(
            client.position("mine", json!({"moves": [0, 0, 0, 0]})).await["status"]["state"],
            state
        );
    }
}

#[tokio::test]
async fn a_game_that_cannot_repeat_is_searched_alike_with_repetition_off() {
    let mut answers = Vec::new();
    for more in ["", "repetition: false,"] {
        let client = serving(&sticks(&format!("evaluate: (s) => s.left % 3, {more}")));
        let found = client.best_move("mine", json!({"rules": {"sticks": 40}, "depth": 8})).await;
        answers.push(["best_move", "score", "nodes"].map(|field| found[field].clone()));
    }
    assert_eq!(answers[0], answers[1]);
}

const WISE: &str = "((s.left % 4 === 0) === (s.turn === 1) ? 1 : -1)";

#[tokio::test]
async fn the_scale_of_an_estimate_does_not_matter() {
    for scale in ["0.001", "100", "1e9"] {
        let client = serving(&sticks(&format!("evaluate: (s) => {scale} * (2 + {WISE}),")));
        let found = client.best_move("mine", json!({"rules": {"sticks": 23}, "depth": 1})).await;
        assert_eq!(found["best_move"], 3, "{scale}");
    }
}

#[test]
fn check_finds_an_estimate_that_is_reversed_or_in_other_units() {
    let race = "start: () => ({ left: 30, turn: 0, lead: 0 }), moves: () => [1, 2, 3, 4, 5],
        play: (s, n) => ({ left: s.left - 1, turn: 1 - s.turn, lead: s.lead + (s.turn ? -n : n) }),
        result: (s) => (s.left > 0 ? null : Math.sign(s.lead)),";
    for (more, said) in [
        ("evaluate: (s) => s.lead,", "No faults found"),
        ("evaluate: (s) => -s.lead,", "evaluate is reversed"),
        ("evaluate: (s) => (s.turn ? -s.lead : s.lead),", "reversed on one side's turns"),
        ("margin: true, evaluate: (s) => 100 * s.lead,", "must be in the units of result"),
    ] {
        let folder = Folder::with("mine", &sticks(&format!("{race} {more}")));
        let (_, report) = run(folder.path(), &["check", "mine.js", "--rounds", "30"], "");
        assert!(report.contains(said), "{report}");
    }
}

#[test]
fn new_writes_a_game_that_passes_check_and_overwrites_nothing() {
    let folder = Folder::with("mine", "// precious");
    assert!(run(folder.path(), &["new", "fresh"], "").0 && folder.0.join("game.d.ts").exists());
    assert!(run(folder.path(), &["check", "fresh.js"], "").0);
    assert!(
        !run(folder.path(), &["new", "mine"], "").0 && !run(folder.path(), &["new", "chess"], "").0
    );
    assert_eq!(std::fs::read_to_string(folder.0.join("mine.js")).unwrap(), "// precious");
}
