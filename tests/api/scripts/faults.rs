//! A script that goes wrong costs one request, and is told where.

use minimaxd::Catalogue;
use serde_json::json;

use super::{serving, sticks};
use crate::support::assert_says;

/// The game of sticks, whose `function` does `wrong` once 15 are left.
fn failing(function: &str, wrong: &str, right: &str) -> String {
    sticks(&format!("{function}(s, n) {{\n if (s.left === 15) {{ {wrong} }}\n return {right}; }},"))
}

const MOVES: &str = "[1, 2, 3].filter((n) => n <= s.left)";
const PLAY: &str = "({ left: s.left - n, turn: 1 - s.turn })";

#[tokio::test]
async fn a_fault_names_the_function_the_line_and_the_state_and_the_service_goes_on() {
    let cases = [
        ("moves", "throw new Error('oops')", "mine.js:10: moves threw Error: oops"),
        ("moves", "return []", "mine.js:9: moves must return an array of 1 to 4096 moves"),
        ("moves", "const f = () => 1 + f(); f()", "moves threw RangeError"),
        ("moves", "for (const all = []; ; ) all.push(Array(9999).fill(0))", "MB of memory"),
        ("moves", "Math.random()", "a game has no Math.random"),
        ("moves", "Date.now()", "Date is not defined"),
        ("moves", "fetch('x')", "fetch is not defined"),
        ("toMove", "return 'first'", "toMove must return 0 or 1, not \"first\""),
        ("result", "return 2", "result must return null, 1, 0 or -1, not 2"),
        ("play", "return", "play must return the new state"),
    ];
    for (function, wrong, words) in cases {
        let right = match function {
            "moves" => MOVES,
            "play" => PLAY,
            "toMove" => "s.turn",
            _ => "s.left > 0 ? null : 1",
        };
        let client = serving(&failing(function, wrong, right));
        let asked =
            [("position", json!([3, 3, 1])), ("best-move", json!([])), ("review", json!([3]))];
        for (route, moves) in asked {
            let reply =
                client.ask("mine", route, json!({"moves": moves, "max_nodes": 50_000})).await;
            let problem = reply.problem(422, "script_failed");
            assert_says(&problem, words);
            assert_says(&problem, "{\"left\":15,");
        }
        let found = client.best_move("mine", json!({"rules": {"sticks": 3}})).await;
        assert_eq!(found["exact"], true);
    }
}

#[tokio::test]
async fn an_endless_loop_is_stopped_even_if_it_catches_errors() {
    let client = serving(&failing("moves", "for (;;) try { for (;;); } catch {}", MOVES));
    let reply = client.ask("mine", "best-move", json!({"max_nodes": 50_000})).await;
    assert_says(&reply.problem(422, "script_failed"), "moves ran for more than 1 s");
}

#[tokio::test]
async fn a_deadline_is_no_fault_however_slow_the_calls() {
    let slow = sticks(&format!("moves(s) {{ for (let n = 0; n < 3e5; n++); return {MOVES}; }},"));
    let found = serving(&slow).best_move("mine", json!({"time_ms": 1})).await;
    assert!(found["stopped_by"] == "time" && found["nodes"].as_u64() < Some(20), "{found}");
}

#[tokio::test]
async fn a_state_that_is_changed_or_is_not_json_is_a_fault() {
    let cases = [
        ("play(s, n) { s.left -= n; return s; }", "play changed the state"),
        ("play: (s, n) => ({ ...s, seen: new Set([n]) })", "it holds a Map, a Set"),
        ("play: (s) => ({ ...s, left: s.left - s.taken })", "it holds NaN"),
        ("play(s) { const t = { ...s }; t.t = t; return t; }", "it holds itself"),
    ];
    for (play, words) in cases {
        for (route, body) in [("position", json!({"moves": [1]})), ("best-move", json!({}))] {
            let reply = serving(&sticks(play)).ask("mine", route, body).await;
            assert_says(&reply.problem(422, "script_failed"), words);
        }
    }
}

#[tokio::test]
async fn a_global_is_gone_by_the_next_request() {
    let counting = "play: (s, n) => ({ left: s.left - n, turn: 1 - s.turn, plays: ++Math.plays })";
    let client = serving(&format!("Math.plays = 0; {}", sticks(counting)));
    for _ in 0..3 {
        assert_eq!(client.position("mine", json!({"moves": [1]})).await["board"]["plays"], 1);
    }
}

#[tokio::test]
async fn a_search_of_large_states_gets_a_workers_heap_and_keeps_within_it() {
    let bulky =
        "play: (s, n) => ({ left: s.left - n, turn: 1 - s.turn, bulk: Array(9000).fill(0) }),
        key: (s) => s.left";
    let request = json!({"rules": {"sticks": 400}, "max_nodes": 3000});
    let found = serving(&sticks(bulky)).best_move("mine", request).await;
    assert_eq!((&found["stopped_by"], &found["exact"]), (&json!("nodes"), &json!(false)));
}

#[test]
fn a_broken_script_is_refused_with_its_file_and_line() {
    let cases = [
        ("mine", sticks("view: (s) => [[s.left],"), "mine.js:10: loading it threw SyntaxError"),
        ("mine", sticks("start: (rules) => rules.no.such"), "mine.js:9: start threw TypeError"),
        ("mine", sticks("moves: undefined"), "mine.js: the function moves is missing"),
        ("mine", sticks("evaluate: 3"), "evaluate must be a function"),
        ("mine", sticks("sides: 'a'"), "sides must be 1 to 8 names"),
        (
            "mine",
            sticks("sides: ['a', 'chance']"),
            "mine.js: the sides need 1 to 8 different names",
        ),
        ("mine", "const game = {};".to_owned(), "export default"),
        ("mine", "import fs from 'fs'; export default fs;".to_owned(), "mine.js cannot import fs"),
        ("chess", sticks(""), "chess.js: the name \"chess\" is taken"),
    ];
    for (name, source, words) in cases {
        let error = Catalogue::builtin().add_script(name, &source).unwrap_err();
        assert!(error.detail.contains(words), "{error} does not say {words}");
    }
}
