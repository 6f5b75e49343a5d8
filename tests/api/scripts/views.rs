//! What `view` may describe, and the names of moves that were only revealed.

use serde_json::{Value, json};

use super::command_line::run;
use super::{EXAMPLES, Folder, examples, serving, sticks};
use crate::support::{assert_says, items, path_of};

#[tokio::test]
async fn texts_come_back_as_texts_alone() {
    let client = serving(&sticks("view: (s) => ['a b', [s.left, null, 'x'.repeat(50)]],"));
    let position = client.position("mine", json!({})).await;
    assert_eq!(position["view"], json!([["a", " ", "b"], ["21", "", "x".repeat(50)]]));
    assert_eq!(position.get("diagram"), None);
}

#[tokio::test]
async fn a_diagram_comes_with_its_texts_and_has_an_ending_only_at_the_end() {
    let client = serving(&sticks(
        "view: (s) => ({ grid: 'hex', caption: `${s.left} left`, ending: 'None left.', bottom: null,
          rows: [[{ shape: 'disc', side: 1, color: undefined }, null, [{ shape: 'die' }, s.left]], 'a '],
          regions: [{ from: [-1, 0], to: [-1, 2], side: 0 }] }),",
    ));
    let position = client.position("mine", json!({})).await;
    assert_eq!(position["view"], json!([["2", "", "21"], ["a", " "]]));
    let stack = json!([{"shape": "die"}, {"text": "21"}]);
    assert_eq!(
        position["diagram"],
        json!({
            "rows": [[{"shape": "disc", "side": 1}, "", stack], ["a", " "]],
            "grid": "hex",
            "regions": [{"from": [-1, 0], "to": [-1, 2], "side": 0}],
            "caption": "21 left",
        })
    );
    assert_eq!(client.position("mine", position.clone()).await, position);
    let over = client.position("mine", json!({"rules": {"sticks": 2}, "moves": [2]})).await;
    assert_eq!(over["diagram"]["ending"], "None left.");
}

#[tokio::test]
async fn a_wrong_view_is_refused_with_its_cause() {
    for (view, cause) in [
        ("7", "7 is not an array of rows"),
        ("{ caption: 'a' }", "rows is missing"),
        ("{ rows: [], captoin: 'a' }", "\"captoin\" is unknown; the fields are rows, grid"),
        ("{ rows: [7] }", "rows[0]: 7 is not an array"),
        ("[['', { colour: 'red' }]]", "rows[0][1]: unknown field `colour`"),
        ("[[{ color: 'url(x)' }]]", "rows[0][0]: unknown variant `url(x)`"),
        ("({ rows: [], taken: [1, 2, 3] })", "taken: there may be at most 2"),
        ("[[[{ side: 0 }, { side: 2 }]]]", "rows[0][0][1]: side 2 is not below 2"),
        ("[[{ text: 'x'.repeat(41) }]]", "rows[0][0]: a text may have at most 40 characters"),
        ("{ rows: Array(257).fill([]) }", "rows: there may be at most 256"),
        ("{ rows: ['a'], regions: [{ from: [0, 2] }] }", "regions[0]: [0, 2] is more than one"),
        ("{ rows: [], caption: 'x'.repeat(201) }", "caption: a text may have at most 200"),
        ("{ rows: ['x'.repeat(300000)] }", "more than 256 kB"),
    ] {
        let client = serving(&sticks(&format!("view: (s) => (s.left > 20 ? [] : {view}),")));
        let reply = client.ask("mine", "position", json!({"moves": [1]})).await;
        assert_says(&reply.problem(422, "script_failed"), cause);
    }
}

#[test]
fn check_finds_a_view_that_is_wrong_only_at_the_end() {
    let script = sticks("view: (s) => ({ rows: [], grid: s.left > 0 ? 'hex' : 'round' }),");
    let (passed, report) = run(Folder::with("mine", &script).path(), &["check", "mine.js"], "");
    assert!(!passed && report.contains("mine.js:9: view returned a wrong shape: grid"), "{report}");
}

#[test]
fn the_terminal_draws_a_diagram_with_its_labels_and_caption() {
    let (_, text) = run(EXAMPLES, &["play", "hex.js", "--rules", r#"{"size": 2}"#], "a1\n");
    assert!(text.contains("\n  a b\n1  . .\n2   . .\nBlack joins"), "{text}");
}

#[tokio::test]
async fn a_revealed_move_has_its_name() {
    let client = examples();
    let request = json!({"game": "hearts", "rules": {"pass": 0}, "engine": {"depth": 1}});
    let session = client.start(request).await;
    let moved = client.play(&session, session["legal_moves"][0].clone()).await;
    let history = client.get(&path_of(&session)).await.ok()["history"].take();
    assert_eq!((history[0].get("name"), &history[1]["name"]), (None, &json!("2♣")));
    for played in items(&moved["played"]) {
        assert!(played["name"].is_string() && played["name"] == played["move_detail"]["name"]);
        assert_eq!(played["move_detail"].get("cells").is_some(), played["side"] == "south");
    }
}

#[tokio::test]
async fn a_revealed_name_is_made_from_nothing_hidden() {
    for (name, told) in [
        ("`${n} of ${s.left}`", json!("some of 20")),
        ("`${n} ${s.secret}`", Value::Null),
        ("n + s.secret.toUpperCase()", Value::Null),
    ] {
        let client = serving(&sticks(&format!(
            "start: () => ({{ left: 21, turn: 0, secret: 'bison' }}),
            play: (s, n) => ({{ ...s, left: s.left - n, turn: 1 - s.turn }}),
            observe: ({{ left, turn }}) => ({{ left, turn }}),
            determinize: (seen) => ({{ ...seen, secret: 'guess' }}),
            reveal: () => 'some', name: (s, n) => {name},"
        )));
        let session = client.start(json!({"game": "mine", "engine": {"depth": 1}})).await;
        let moved = client.play(&session, json!(1)).await;
        assert_eq!(moved["played"][1]["move_detail"]["name"], told);
        assert!(!moved.to_string().to_lowercase().contains("bison"), "{moved}");
    }
}
