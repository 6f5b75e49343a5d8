//! However slow a script is, its work is bounded and other games are served.

use std::io::Read;

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::{Folder, serving, sticks};
use crate::program::{Server, reply};
use crate::support::{Client, assert_says, items, with};

/// A long game of sticks, each of whose moves takes many milliseconds.
fn slow() -> String {
    sticks(
        "rules: { sticks: 9000 },
        play(s, n) { for (let i = 0; i < 3e6; i++); return { left: s.left - n, turn: 1 - s.turn }; }",
    )
}

/// The game of sticks, which does `endless` once 20 are left.
fn stuck(endless: &str) -> String {
    sticks(&format!("moves(s) {{ if (s.left === 20) {{ {endless} }} return [1]; }}"))
}

#[tokio::test]
async fn a_replay_has_a_deadline_on_every_route() {
    let folder = Folder::with("mine", &slow());
    let client = Client::with(&["--games", folder.path(), "--max-time-ms", "200"]);
    let game = json!({"moves": vec![1; 4000]});
    for route in ["position", "best-move", "analysis", "review", "trace"] {
        let refusal = client.ask("mine", route, game.clone()).await.problem(422, "too_large");
        assert_says(&refusal, "more than 200 ms");
    }
    let timed = client.ask("mine", "position", with(game.clone(), json!({"time_ms": 50}))).await;
    assert_says(&timed.problem(422, "too_large"), "more than 550 ms");
    let session = client.post("/v1/sessions", with(game, json!({"game": "mine"}))).await;
    session.problem(422, "too_large");
}

#[test]
fn a_long_replay_takes_a_worker_and_stops_on_a_hang_up() {
    let folder = Folder::with("mine", &slow());
    let flags = ["--games", folder.path(), "--workers", "1", "--max-time-ms", "3600000"];
    let server = Server::start(&flags);
    let body = json!({"moves": vec![1; 4000]}).to_string();
    let replaying = server.send(("POST /v1/games/mine/position", &body));
    server.wait_for_busy_workers(1);
    assert!(server.ask("POST /v1/games/tic-tac-toe/best-move", "{}").contains("best_move"));
    drop(replaying);
    server.wait_for_busy_workers(0);
}

#[tokio::test]
async fn a_loop_is_stopped_whatever_it_hides_in() {
    let loops = [
        "const all = Array.from({ length: 3e4 }, (_, i) => -i); for (;;) all.toSorted();",
        "for (;;) new Promise(() => { for (;;); });",
        "const all = Array(2e5).fill(0); for (;;) try { all.join(''); } catch {}",
        "return { get length() { for (;;); } }.length;",
    ];
    let stop = async |endless| {
        let client = serving(&stuck(endless));
        let reply = client.ask("mine", "position", json!({"moves": [1]})).await;
        assert_says(&reply.problem(422, "script_failed"), "moves ran for more than 1 s");
        client.position("mine", json!({})).await;
    };
    join_all(loops.map(stop)).await;
}

#[test]
fn a_call_that_cannot_be_stopped_is_given_up_and_keeps_no_place() {
    let folder = Folder::with("mine", &stuck("Array(2e9).join('');"));
    let server = Server::start(&["--games", folder.path(), "--workers", "1"]);
    for (route, body) in [("position", r#"{"moves": [1]}"#), ("best-move", "{}")] {
        let answer = server.ask(&format!("POST /v1/games/mine/{route}"), body);
        assert!(
            answer.contains("script_failed") && answer.contains("cannot be stopped"),
            "{answer}"
        );
        server.wait_for_busy_workers(0);
        assert!(server.ask("POST /v1/games/mine/position", "{}").contains("legal_moves"));
    }
}

#[test]
fn requests_to_an_endless_script_hold_up_no_other_game() {
    let folder = Folder::with("mine", &stuck("for (;;);"));
    let server = Server::start(&["--games", folder.path(), "--workers", "1"]);
    let request = ("POST /v1/games/mine/position", r#"{"moves": [1]}"#);
    let mut waiting: Vec<_> = (0..8).map(|_| server.send(request)).collect();
    server.wait_for("queue_depth", |depth| depth > 0);
    assert!(server.ask("POST /v1/games/tic-tac-toe/best-move", "{}").contains("best_move"));
    let is_unanswered = |stream: &mut std::net::TcpStream| {
        stream.set_nonblocking(true).unwrap();
        let is_empty = stream.peek(&mut [0]).is_err();
        stream.set_nonblocking(false).unwrap();
        is_empty
    };
    assert!(waiting.iter_mut().any(is_unanswered), "tic-tac-toe waited for them all");
    let answers: Vec<_> = waiting.iter_mut().map(|stream| reply(stream.by_ref())).collect();
    assert!(answers.iter().all(|answer| answer.contains("script_failed")), "{answers:?}");
    assert!(answers.iter().any(|answer| answer.contains("held this one up")), "{answers:?}");
}

#[tokio::test]
async fn an_engine_that_moves_again_and_again_has_less_time_for_each_move() {
    // The first side makes 25 moves running, in a game that is far too large to solve.
    let source = sticks(
        "start: () => ({ plies: 0, sum: 0 }),
        toMove: (s) => (s.plies < 25 ? 0 : s.plies % 2),
        moves: () => [1, 2, 3, 4, 5, 6],
        play: (s, n) => ({ plies: s.plies + 1, sum: (s.sum * 7 + n) % 1000003 }),
        result: (s) => (s.plies < 200 ? null : s.sum % 2 ? 1 : -1)",
    );
    let folder = Folder::with("mine", &source);
    let client = Client::with(&["--games", folder.path(), "--max-time-ms", "2000"]);
    let session = client.start(json!({"game": "mine", "engine": {"plays": "first"}})).await;
    let nodes = |entry: &Value| entry["nodes"].as_u64().unwrap();
    let nodes: Vec<_> = items(&session["history"]).iter().map(nodes).collect();
    assert!(nodes[nodes.len() - 1] * 10 < nodes[0], "{nodes:?}");
}

#[tokio::test]
async fn garbage_is_collected_before_the_heap_is_called_full() {
    let source = sticks(
        "moves(s) {
          for (let n = 0; n < 3e4; n++) { const again = (k) => (k ? again(k - 1) : table[n]); again(1); }
          return [1];
        }",
    );
    let table = "const table = new Uint8Array(3.2e6);";
    let found = serving(&format!("{table} {source}")).position("mine", json!({"moves": [1]})).await;
    assert_eq!(found["board"]["left"], 20);
}

#[tokio::test]
async fn a_thrown_null_is_told_from_a_full_heap() {
    let full = "let chain = null; for (;;) chain = { chain };";
    for (wrong, words) in [("throw null;", "moves threw null"), (full, "MB of memory")] {
        let reply = serving(&stuck(wrong)).ask("mine", "position", json!({"moves": [1]})).await;
        assert_says(&reply.problem(422, "script_failed"), words);
    }
}
